"""What a user does in the dashboard, for the browser tests."""

from browser import wait_until_drawn

# Where on the screen the map has a position. Plotly keeps its axes on the chart's element.
ON_SCREEN = """([x, y]) => {
  const chart = document.querySelector('.js-plotly-plot'), box = chart.getBoundingClientRect();
  const {xaxis, yaxis} = chart._fullLayout;
  return [box.x + xaxis._offset + xaxis.l2p(x), box.y + yaxis._offset + yaxis.l2p(y)];
}"""
ON_MAP = """MATCH (p:Paper)-[:HAS_MEMBERSHIP]->(m {rank: 1})-[:IN_CLUSTER]->(c:Current)
RETURN p.id, m.x, m.y, c.topic ORDER BY m.x"""


def press(page, name):
    wait_until_drawn(page)
    page.get_by_role("button", name=name).click()


def open_page(page, name):
    page.get_by_test_id("stTopNavLink").filter(has_text=name).click()


def heading(page):
    return page.locator(".loom h1")


def drag(page, corners):
    page.mouse.move(*corners[0])
    page.mouse.down()
    for corner in corners[1:]:
        page.mouse.move(*corner, steps=4)
    page.mouse.up()


def switch_on_lasso(page):
    page.get_by_role("link", name="Lasso", exact=True).click()
    page.wait_for_function("document.querySelector('.js-plotly-plot')?.layout?.dragmode == 'lasso'")
    wait_until_drawn(page)

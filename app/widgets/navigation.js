// Moves between selections without reloading the app: Streamlit follows the browser's history.
// Each move is one step in that history, so Back always undoes it.
window.citeloom ??= (() => {
  const LASSO_CORNERS = 60;

  // An address is "./page?selection", "?selection" for this page, or "#place", as urls.py writes.
  function go(href) {
    const [address, place] = href.split("#");
    if (address) {
      history.pushState({}, "", address.startsWith("?") ? withZoom(address) : address);
      dispatchEvent(new PopStateEvent("popstate"));
    }
    if (place) document.getElementById(place)?.scrollIntoView({ behavior: "smooth" });
    if (href.startsWith(".")) document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
  }

  let lastRequest;
  function goOnce(href, request) {
    if (request !== lastRequest) go(href);
    lastRequest = request;
  }

  const written = (numbers) => numbers.map((number) => number.toFixed(3)).join("_");

  // Streamlit draws a changed chart afresh, so the overview's map gets its zoom from the URL.
  function withZoom(address) {
    const layout = document.querySelector(".st-key-card-map .js-plotly-plot")?.layout;
    if (!layout) return address;
    const selection = new URLSearchParams(address);
    const [x, y] = [layout.xaxis, layout.yaxis];
    const isWhole = ({ range, autorangeoptions: whole }) =>
      range[0] === whole.minallowed && range[1] === whole.maxallowed;
    if (isWhole(x) && isWhole(y)) selection.delete("view");
    else selection.set("view", written([x.range[0], y.range[0], x.range[1], y.range[1]]));
    return `?${selection}`;
  }

  function followLink(event) {
    const link =
      event.target.closest(".annotation")?.querySelector("text a") ?? event.target.closest("a");
    const href = link?.getAttribute("href") ?? link?.getAttribute("xlink:href") ?? "";
    if (event.ctrlKey || event.metaKey || event.shiftKey || !/^[.?#]/.test(href)) return;
    event.preventDefault();
    event.stopPropagation();
    go(href);
  }

  function openPaper({ points: [{ customdata: id }] }) {
    if (id === undefined) return;
    history.replaceState({}, "", withZoom(location.search || "?"));
    go(`./paper?${new URLSearchParams({ id })}`);
  }

  function selectArea(chart, { x, y }) {
    const step = Math.ceil(x.length / LASSO_CORNERS);
    const selection = new URLSearchParams(location.search);
    selection.set("area", written(x.flatMap((_, i) => (i % step ? [] : [x[i], y[i]]))));
    selection.set("run", chart.layout.meta.run);
    selection.delete("page");
    go(`?${selection}`);
  }

  // style.css shows either the topics' names or the subtopics', by this mark.
  function markZoom(chart) {
    const { meta, xaxis: { range, autorangeoptions: whole } } = chart.layout;
    const zoom = (whole.maxallowed - whole.minallowed) / (range[1] - range[0]);
    chart.toggleAttribute("data-close-up", zoom > 0.99 * meta.subtopic_zoom);
  }

  const watched = new WeakSet();
  function watchChart(chart) {
    if (!chart.on || !chart.layout || watched.has(chart)) return;
    watched.add(chart);
    chart.on("plotly_click", openPaper);
    chart.on("plotly_selected", (done) => done?.lassoPoints && selectArea(chart, done.lassoPoints));
    if (chart.layout.meta?.subtopic_zoom) {
      chart.on("plotly_relayout", () => markZoom(chart));
      markZoom(chart);
    }
  }

  // After a restart with another password, Streamlit only names the status. A reload asks for it.
  function signInIfRefused(dialog) {
    if (/^\s*Connection error.*status 401/s.test(dialog.textContent)) location.reload();
  }

  document.addEventListener("click", followLink, true);
  new MutationObserver(() => {
    document.querySelectorAll(".js-plotly-plot").forEach(watchChart);
    document.querySelectorAll("[role=dialog]").forEach(signInIfRefused);
  }).observe(document.body, { childList: true, subtree: true, characterData: true });
  return { goOnce };
})();

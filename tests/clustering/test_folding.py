from itertools import combinations

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, is_valid_linkage, linkage
from scipy.spatial.distance import squareform

from citeloom.clustering.linkage.folding import fold


@pytest.mark.parametrize("seed", range(8))
def test_a_folded_dendrogram_joins_branches_where_their_papers_join(seed):
    rng = np.random.default_rng(seed)
    merges = linkage(rng.standard_cauchy((rng.integers(5, 400), 2)), "average")
    top, groups = fold(merges, 12)
    assert 1 < len(groups) <= 12 and is_valid_linkage(top)
    assert len({leaf for group in groups for leaf in group}) == sum(map(len, groups))
    whole, folded = squareform(cophenet(merges)), squareform(cophenet(top))
    for a, b in combinations(range(len(groups)), 2):
        assert folded[a, b] == whole[groups[a][0], groups[b][0]]

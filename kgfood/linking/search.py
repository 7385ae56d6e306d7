"""The nearest rows of one sparse matrix to each row of another, and the best classes among them."""

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix
from sparse_dot_topn import sp_matmul_topn


def nearest(queries: csr_matrix, candidates: csr_matrix, count: int) -> pl.DataFrame:
    """Each query's `count` largest dot products: position, candidate (both row numbers) and score.

    Among equal products the earlier candidates are kept.
    """
    nudge = 1 - 1e-8 * np.arange(candidates.shape[0]) / max(candidates.shape[0], 1)
    columns = candidates.T.multiply(nudge).tocsr()
    columns.eliminate_zeros()  # for a stored zero, sparse_dot_topn may return an uninitialised entry
    best = sp_matmul_topn(queries, columns, top_n=count, n_threads=1)
    return pl.DataFrame(
        {
            "position": np.repeat(np.arange(queries.shape[0]), np.diff(best.indptr)),
            "candidate": best.indices,
            "score": best.data,
        },
        schema={"position": pl.UInt32, "candidate": pl.UInt32, "score": pl.Float64},
    )


def best_classes(pairs: pl.DataFrame, candidates: pl.DataFrame, top: int) -> pl.DataFrame:
    """Ranks the classes of scored (position, candidate) pairs. Ties go to the earlier candidate."""
    owners = candidates.select("class_id", "matched")[pairs["candidate"]]
    return (
        pairs.hstack(owners)
        .with_columns(pl.col("score").round(6))
        .sort("position", "score", "candidate", descending=[False, True, False])
        .unique(["position", "class_id"], keep="first", maintain_order=True)
        .with_columns(rank=pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("position"))
        .filter(pl.col("rank") <= top, pl.col("score") > 0)
        .select("position", "rank", "class_id", "score", "matched")
    )

"""Bridges to other libraries. Each module needs its extra: `dask`, or `rl` for `pettingzoo`."""

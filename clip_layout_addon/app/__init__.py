"""The command line, the worker's service and the benchmarks."""

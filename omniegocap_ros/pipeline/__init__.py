"""The offline and live pipelines: the processing stages, in order."""

"""The diffusion transformer, its features, sampler and guidance."""

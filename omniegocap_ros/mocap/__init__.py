"""Motion capture readers, retargeting and the training corpus."""

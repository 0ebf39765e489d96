"""The causal solver and its runtimes."""

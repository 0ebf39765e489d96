"""The solvers' computation graphs: their torch definitions, their exports, and the runtimes of both."""

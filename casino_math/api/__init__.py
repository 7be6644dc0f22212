"""The public functions: a module for each command, which reads its arguments and studies."""

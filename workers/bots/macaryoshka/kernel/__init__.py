"""The compiled rules, network and search. Importing a module of this package compiles it."""

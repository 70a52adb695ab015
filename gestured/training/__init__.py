"""Trains and exports the networks. The only importer of torch."""

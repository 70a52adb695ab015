"""Brings the pretrained hand networks into the package at build time."""

"""The gestured command: parse, wire, call, print."""

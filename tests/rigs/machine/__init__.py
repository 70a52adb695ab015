"""A virtual machine with a real camera driver and a real systemd: `python -m tests.rigs.machine`."""

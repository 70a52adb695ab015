"""What every Linux desktop shares: D-Bus, keyboard layouts, players, volume and the lock screen."""

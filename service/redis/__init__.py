"""Redis: connections, topology, key names, leases and health. Only this imports its library."""

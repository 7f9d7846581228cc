"""Starting and stopping processes: the server, its workers and the embedded Redis."""

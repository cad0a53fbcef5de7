"""One module for each command. Each imports its heavy parts when it runs, which keeps --help quick."""

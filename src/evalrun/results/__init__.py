"""The run record, success criteria, local runs and the results branch."""

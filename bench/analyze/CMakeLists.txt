# Nothing to build: bench/analyze/run times the tactus command.

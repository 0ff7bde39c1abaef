# measure.py runs the programs of tests/layer, so there is nothing to build.

<package id="crowd" format="1" version="1.0.0" note="The workload of benchmarks/baselines/README.md."/>

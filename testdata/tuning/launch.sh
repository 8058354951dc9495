#!/bin/sh
# Made up: a launch script as input for examples/tune. It is not meant to be run.
sysctl -w vm.swappiness=10
ulimit -n 65536
cd /opt/server
export JAVA_OPTS="-Xms12g -Xmx12g \
    -XX:+UseParallelOldGC"
numactl --cpunodebind=1 --membind=1 java $JAVA_OPTS -jar server.jar

package jbb

import (
	"slices"
	"strconv"
	"strings"

	"github.com/disclosure/disclosure/specresult"
)

const groupCount = propertyPrefix + "group.count"

// settable lists the properties that a tester may change, without their prefix.
var settable = []string{
	"comm.connect.client.pool.size", "comm.connect.selector.runner.count",
	"comm.connect.timeouts.connect", "comm.connect.timeouts.read", "comm.connect.timeouts.write",
	"comm.connect.worker.pool.max", "comm.connect.worker.pool.min",
	"controller.handshake.period", "controller.handshake.timeout", "controller.host", "controller.port",
	"controller.maxir.maxFailedPoints", "controller.rtcurve.warmup.step",
	"customerDriver.threads", "forkjoin.workers", "group.count", "heartbeat.period", "heartbeat.threshold",
	"mapreducer.pool.size", "run.datafile", "time.server", "txi.pergroup.count",
}

// leastValues are the ranges of the run rules, which are silent on the other sub-keys of the threads.
var leastValues = map[string]float64{
	"group.count": 1, "txi.pergroup.count": 1, "mapreducer.pool.size": 2, "customerDriver.threads": 64, "customerDriver.threads.probe": 64,
}

// isFixed reports whether a property must keep its default.
func (p Property) isFixed() bool {
	return !slices.ContainsFunc(settable, func(s string) bool {
		subKey, ok := strings.CutPrefix(strings.TrimPrefix(p.Name, propertyPrefix), s)
		return ok && (subKey == "" || subKey[0] == '.')
	})
}

func checkProperties(c *checker) findings {
	for _, p := range c.Properties {
		keys, fixed := where{propertyKey(p.Name)}, p.isFixed()
		for _, v := range p.Values {
			switch {
			case !fixed:
				c.checkRange(strings.TrimSuffix(p.Name+"."+v.Key, "."), v.Value, keys)
			case p.Default == "":
				c.check(false, suspicion, keys, "%s is %s, but is not user-settable, and its default is not stated", p.Name, v.Value)
			default:
				c.check(sameSetting(v.Value, p.Default), c.unpublishable(), keys, "%s is %s, but is not user-settable and must stay %s", p.Name, v.Value, p.Default)
			}
		}
	}
	return c.Findings(c.lacking("the document lists no property that the tester set"),
		"the %d properties that were set are user-settable and in range", len(c.Properties))
}

func sameSetting(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return strings.EqualFold(a, b) || (errX == nil && errY == nil && x == y)
}

func (c *checker) checkRange(property, text string, keys where) {
	n, err := strconv.ParseFloat(text, 64)
	name, problem := strings.TrimPrefix(property, propertyPrefix), c.unpublishable()
	least, ranged := leastValues[name]
	switch {
	case name == "controller.rtcurve.warmup.step":
		c.check(n <= 0.9, suspicion, keys, "%s is %s; SPEC advises 0.9 at most", property, text)
	case !ranged && strings.HasPrefix(name, "customerDriver.threads."):
		least, ranged, problem = 64, true, suspicion
	case err != nil, name == "mapreducer.pool.size" && n == 1: // the kit's own comments allow that
		problem = suspicion
	}
	c.check(!ranged || n >= least, problem, keys, "%s is %s, but must be at least %v", property, text, least)
}

// propertyCount returns a count that a property sets. A full report lists every
// property that was set, so there one that is not listed has its default of 1.
func (r *Result) propertyCount(name string) (count int64, known bool) {
	for _, p := range r.Properties {
		if p.Name == name {
			text, _ := p.Value()
			n, err := strconv.ParseInt(text, 10, 32)
			return n, err == nil
		}
	}
	return 1, r.Source.Form == specresult.FullReport
}

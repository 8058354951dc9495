package jbb2005

import (
	"cmp"
	"strconv"

	"github.com/disclosure/disclosure/specresult"
	"github.com/disclosure/disclosure/specresult/form"
)

// check reads one of the kit's checks of itself. The reason is what it means if that is false.
func check(reason string) func(*reader, form.Value) {
	return func(p *reader, v form.Value) {
		if v.Text() == "false" {
			p.Mark(specresult.Invalid)
			p.r.Reasons = append(p.r.Reasons, reason+" ("+v.Key+"=false)")
		}
	}
}

func (p *reader) property(name string) string { return p.Property(name, name).Text() }

// finishRaw reads the points of a .raw file, and computes its score.
//
// The kit writes its input, then each point as it ends, and last Java's own properties. So a
// run that was aborted and a file that was cut look alike. Either is refused if its points could
// pass for a run's: it is read only if it has none, or the kit has marked it invalid.
func (p *reader) finishRaw() {
	r := p.r
	// The number in a name counts the points, and is not the warehouses.
	for i := 0; p.Err() == nil; i++ {
		test := "result.test" + strconv.Itoa(i+1) + "."
		warehouses := p.Property(test+"warehouses", pointKey(i))
		if warehouses.Label == "" {
			break
		}
		r.Points = append(r.Points, p.point(test, i, warehouses.Count()))
	}
	p.RequireEnd(p.HasField(peakKey), "input.expected_peak_warehouse")
	system := p.property("os.name")
	r.Aborted = system == ""
	if r.Aborted {
		p.RequireEnd(len(r.Points) == 0 || r.Validity == specresult.Invalid, "the end of its run, which may have been aborted")
		p.Diagnose(pointsKey, form.Span{}, "the file ends after %d points: the run was aborted, or the file is cut short", len(r.Points))
		return
	}
	// Java's own properties are true even where the description is not.
	p.addSoftware(specresult.Software{
		Kind: specresult.SoftwareJVM, Name: p.property("java.vm.name"), Vendor: p.property("java.vm.vendor"), Version: p.property("java.version"),
	})
	p.addSoftware(specresult.Software{Kind: specresult.SoftwareOS, Name: system, Version: p.property("os.version")})
}

// addSoftware adds software, unless the description names some of its kind.
func (p *reader) addSoftware(s specresult.Software) {
	system := &p.r.Systems[0]
	for i, stated := range system.Software {
		if stated.Kind == s.Kind {
			if stated.Name == "" {
				system.Software[i] = s
			}
			return
		}
	}
	if s.Name == "" {
		return
	}
	system.Software = append(system.Software, s)
	if s.Kind == specresult.SoftwareJVM && len(system.JVMs) > 0 {
		system.JVMs[0].Product = cmp.Or(system.JVMs[0].Product, s.Name)
	}
}

func (p *reader) point(test string, i, warehouses int) Point {
	number := func(name string) specresult.Number { return p.Property(test+name, detailsKey(i)).Number() }
	point := Point{
		Warehouses: warehouses, BOPS: p.Property(test+"company.score", pointKey(i)).Number(),
		ElapsedMS: number("elapsed_milliseconds"), StartMS: number("start_time_milliseconds"), EndMS: number("end_time_milliseconds"),
		HeapMB: number("company.heapsize"), HeapUsedMB: number("company.heapused"),
		SlowestThreadCount: number("company.min_thread_transactions"), FastestThreadCount: number("company.max_thread_transactions"),
	}
	for _, kind := range mix {
		of := "company." + kind.name + "."
		point.Transactions = append(point.Transactions, Transaction{
			Name: kind.name, Count: number(of + "count"),
			TotalSeconds: Figure{Value: number(of + "totaltime")}, MaxSeconds: Figure{Value: number(of + "maximumtime")},
		})
	}
	p.RequireEnd(point.BOPS.Known(), "the score of its point "+strconv.Itoa(i+1))
	return point
}

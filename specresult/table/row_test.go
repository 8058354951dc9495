package table_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/disclosure/disclosure/hw"
	"github.com/disclosure/disclosure/specresult"
)

func TestNames(t *testing.T) {
	for _, tt := range []struct{ columns, row, want string }{
		{"Result", "JBB2015DIST,7", "SPECjbb2015/Distributed max-jOPS=7 jOPS higher"},
		{"Critical-jOPS", "JBB2015COMP,7", "SPECjbb2015/Composite max-jOPS= jOPS higher critical-jOPS=7 jOPS higher"},
		{"Max-jOPS,Result", "JBB2015MULTI,,7", "SPECjbb2015/MultiJVM max-jOPS=7 jOPS higher"},
		{"Result", "power_ssj2008,7", "SPECpower_ssj2008/ overall ssj_ops/watt=7 ssj_ops/watt higher"},
		{"Result", "SPECweb99_SSL,7", "SPECweb99/SSL conforming connections=7 connections higher"},
		{"Result,Baseline", "CFP2006rate,7,6", "SPECcpu2006/fprate base=6 higher peak=7 higher"},
		{"Max-jOPS,Peak Result", "CINT2026,,7", "SPECcpu2026/intspeed peak=7 ratio higher"},
		{"Result,ORT", "SFS2014_vda,7,1.5", "SPECsfs2014/vda Streams=7 Streams higher overall response time=1.5 ms lower"},
		{"Job_Sets", "SPECstorage Solution 2020_EDA_BLENDED,7", "SPECstorage2020/eda_blended Job_Sets=7 Job_Sets higher"},
		{"Result", "OMP2001,7", "OMP2001/ result=7 higher"},
	} {
		r := mustRead(t, "Benchmark,"+tt.columns+",Disclosure\n"+tt.row+",\n")[0]
		got := r.Benchmark.Name + "/" + r.Benchmark.Variant
		for _, m := range r.Metrics {
			got += fmt.Sprintf(" %s=%v %s %s", m.Name, m.Value, m.Unit, m.Better)
		}
		if got = strings.Join(strings.Fields(got), " "); got != tt.want {
			t.Errorf("%s:\n got %s\nwant %s", tt.row, got, tt.want)
		}
	}
}

func TestLoadLevelsNameTheBenchmark(t *testing.T) {
	r := mustRead(t, "System,Result,Average watts @ active idle\nA,905,56.7\n")[0]
	if r.Benchmark.Name != "SPECpower_ssj2008" || len(r.LoadCurve().Points) != 1 {
		t.Errorf("got %v with the curve %v", r, r.LoadCurve())
	}
}

func TestLinks(t *testing.T) {
	const site = "https://www.spec.org"
	for _, tt := range []struct{ reason, cell, id, url string }{
		{"an address", "http://www.spec.org/a/results/res2009q1/power_ssj2008-20081215-00106.html", "power_ssj2008-20081215-00106", site + "/a/results/res2009q1/power_ssj2008-20081215-00106.html"},
		{"a lower-case anchor, and a suffix", `"<a href=""/v/results/r/virt_sc2013-20190312-00118-perf.html"">HTML</a> "`, "virt_sc2013-20190312-00118", site + "/v/results/r/virt_sc2013-20190312-00118-perf.html"},
		{"a short date", `<A HREF="/osg/cpu95/results/res96q4/cpu95-961014-01337.html">HTML</A>`, "cpu95-961014-01337", site + "/osg/cpu95/results/res96q4/cpu95-961014-01337.html"},
		{"no date", "/osg/cpu95/results/res9512/p017.html", "cpu95/res9512/p017", site + "/osg/cpu95/results/res9512/p017.html"},
		{"an anchor that runs into an address", `"<A HREF=""/j/results/r/j-20200101-00001.html"">HTML</A>"http://www.spec.org/x.html`, "j-20200101-00001", site + "/j/results/r/j-20200101-00001.html"},
		{"a date, but no number", "/a/results/r/a-20200101-draft.html", "a/r/a-20200101-draft", site + "/a/results/r/a-20200101-draft.html"},
		{"another site", "https://example.com/lab", "", "https://example.com/lab"},
		{"a script is no address", `<A HREF="javascript:alert(1)">HTML</A>`, "", ""},
		{"nor is another host in disguise", `<A HREF="//example.com/a.html">HTML</A>`, "", ""},
		{"the text of the links", "HTML CSV PDF", "", ""},
	} {
		r := mustRead(t, "Benchmark,Disclosure\nCINT95,"+tt.cell)[0]
		if r.ID != tt.id || r.URL != tt.url || (len(r.Source.Diagnostics) > 0) != (tt.url == "") {
			t.Errorf("%s: got %q, %q and %v", tt.reason, r.ID, r.URL, r.Source.Diagnostics)
		}
	}
}

func TestMemory(t *testing.T) {
	for _, tt := range []struct {
		column, rows string
		want         []hw.Bytes
	}{
		{"Memory", "SPECjbb2005,1024\nJBB2015COMP,1024\nCINT2006,1024", []hw.Bytes{hw.GiB, hw.TiB, 0}},
		{"Memory (MB)", "CINT2006,1024\nCINT2006,2 GB", []hw.Bytes{hw.GiB, 2 * hw.GiB}},
		{"Memory GB", "power_ssj2008,\"2,688\"\npower_ssj2008,4.50", []hw.Bytes{2688 * hw.GiB, 4608 * hw.MiB}},
	} {
		for i, r := range mustRead(t, "Benchmark,"+tt.column+"\n"+tt.rows) {
			if r.Totals.Memory != tt.want[i] {
				t.Errorf("%s, row %d: got %v, want %v", tt.column, i+1, r.Totals.Memory, tt.want[i])
			}
		}
	}
}

func TestNodes(t *testing.T) {
	rows := mustRead(t, "Benchmark,Nodes,Cores,Threads Per Core,Memory\npower_ssj2008,4,48,2,64\nJBB2015DIST,4,48,96,64\n")
	for i, want := range []string{
		"{4 0 48 96 64 GiB}: 4 x 12 cores, 16 GiB", // its parts are listed for one node
		"{4 0 48 0 64 GiB}: 0 x 48 cores, 64 GiB",  // for all, and no core has 96 threads
	} {
		s := rows[i].SUT()
		if got := fmt.Sprintf("%v: %d x %d cores, %v", rows[i].Totals, s.Count, s.Hardware.Cores, s.Hardware.Memory); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if r := mustRead(t, "Benchmark,Result,Cores\nCINT95,1,0\n")[0]; r.Systems != nil {
		t.Errorf("a row that describes no system has %v", r.Systems)
	}
}

func TestDiagnostics(t *testing.T) {
	for _, tt := range []struct{ columns, row, want string }{
		{"Result", "SPECjms2007,1", "Horizontal or Vertical"},
		{"Result,HW Avail", "OMP2001,1,", "is not known"},
		{"Cores", "CINT95,many", "a count"},
		{"Cores", "CINT95,2.5", "a count"},
		{"Cores", "CINT95,99999999999", "a count"},
		{"Memory", "CINT95,128", "an amount of memory"},
		{"CPU Speed", "CINT95,fast", "a clock rate"},
		{"Primary Cache", "CINT95,big", "a cache"},
		{"DIMMS", "CINT95,some", "memory modules"},
		{"PSU", "CINT95,redundant", "power supplies"},
		{"JVM Affinity", "power_ssj2008,see notes", "a CPU binding"},
		{"Nodes,Cores", "power_ssj2008,2,7", "7 cannot be shared equally among 2 nodes"},
	} {
		got := mustRead(t, "Benchmark,"+tt.columns+"\n"+tt.row)[0].Source.Diagnostics
		if len(got) != 1 || !strings.Contains(got[0].Message, tt.want) || got[0].Position.Line != 2 {
			t.Errorf("%s: got %v, want %q", tt.row, got, tt.want)
		}
	}
}

func TestTextHasSingleSpaces(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	pieces := []string{"x", "y", "é", "z", " ", " ", "!", "x", "y", "z", "\t"}
	for range 500 {
		var cell strings.Builder
		for range random.IntN(30) {
			cell.WriteString(pieces[random.IntN(len(pieces))])
		}
		got := mustRead(t, "Benchmark,System\nCINT95,"+cell.String())[0].Model
		if want := strings.Join(strings.Fields(cell.String()), " "); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestMemoryWarningPointsToTheMemory(t *testing.T) {
	r := mustRead(t, "Benchmark,Cores Per Chip,Memory\nCINT2017,8,384 GB (12 x 16 GB)\n")[0]
	found := r.Validate().With(specresult.Warn)
	if len(found) != 1 || len(found[0].Locations) != 1 || !strings.HasPrefix(found[0].Locations[0].Excerpt, "Memory") {
		t.Errorf("got %v", found)
	}
}

func TestALinkSpeedIsNotTheAdapters(t *testing.T) {
	r := mustRead(t, "Benchmark,Network Controller,Network Speed\nCINT2017,2,100")[0]
	if nics := r.Systems[0].Hardware.NICs; len(nics) != 1 || nics[0].Count != 2 || nics[0].Speed != 0 {
		t.Errorf("the adapters are %v, want two of unknown speed", nics)
	}
}

package catalog

import "testing"

func TestTitle(t *testing.T) {
	for _, c := range []struct{ reason, line, text, want string }{
		{"a title", "  SPEC(R) OMP2012 Result", "", "SPEC OMP2012"},
		{"a benchmark newer than the library", "SPECfoo 2031 Result", "", "SPECfoo 2031"},
		{"a score above small print", "SPECjbb2000 = 1234", "Tested by: Ember", "SPECjbb2000"},
		{"the mark of an invalid run", "Invalid SPECjbb2000", "SPEC license # 1", "SPECjbb2000"},
		{"an article's title", "SPECjbb2000 on a laptop", "We ran it.", ""},
		{"a sentence that ends like a title", "SPECjbb2000 is what we ran to get this Result", "", ""},
		{"a name inside a sentence", "We read the SPECjbb2000 Result", "Tested by: Ember", ""},
	} {
		if got, ok := Title(c.line, c.text); ok != (c.want != "") || (ok && got != c.want) {
			t.Errorf("%s: got %q, %v", c.reason, got, ok)
		}
	}
}

func TestOutput(t *testing.T) {
	for _, c := range []struct {
		reason, line, want string
		read               bool
	}{
		{"a submission's properties", "spec.jvm2008.report.result.score=17.5", "SPECjvm2008", false},
		{"a raw file of the CPU tools", "spec.omp2012.basemean: 4.1", "SPEComp2012", true},
		{"one of a benchmark that is read", "spec.cpu2017.basemean: 4.1", "SPECcpu2017", true},
		{"the forerunner of SPECjbb2015", "jbb2013.result.metric.max-jOPS = 900", "SPECjbb2013", false},
		{"a web benchmark's raw file", "BEGIN SPECweb2009 v1.20", "SPECweb2009", false},
		{"the log of an aborted run", "Benchmark SPECjbb2005 1.07 now Opening", "SPECjbb2005", true},
		{"XML", " <specjvm-result>", "SPECjvm2008", false},
		{"a summary", "Report:      SPECjvm2008 Peak summary", "SPECjvm2008", false},
		{"a console", "Score on crypto.aes: 31.20 ops/m", "SPECjvm2008", false},
		{"a load point", "  700  702  1.1  210600  300 NFS3 T 4  8400000  2  8  2  2 2008", "SPECsfs2008", false},
		{"an older load point", "  700  702  1.1  210600  300 3 U  7000000  2  8  2  2 3.0", "SPECsfs97", false},
		{"a CSV file with no title", `"SPECmpiM_base2007",4.1,,4.1`, "SPECmpi2007", false},
		{"its first benchmark", "104.milc     64   120.5   13.0  *", "SPECmpi2007", false},
		{"an estimate", " Est. SPECaccel(R)_acc_base    2.71", "SPEC ACCEL", false},
		{"a row of the newest suite", "403.stencil,LOP,1,220.1", "SPEC ACCEL", false},
		{"a score of a file server", "SPECsfs2008_nfs.v3 = 40109 Ops/Sec", "SPECsfs2008", false},
		{"CPU2006 has another milc", "433.milc 9180 400 22.9 *", "", false},
		{"a program's own property", "spec.replicas: 3", "", false},
		{"prose", "The composite result: 12 ops/m was low", "", false},
	} {
		if got, _ := Output(c.line); got != c.want || HasReader(got) != c.read {
			t.Errorf("%s: got %q", c.reason, got)
		}
	}
}

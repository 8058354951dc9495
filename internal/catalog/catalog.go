// Package catalog names SPEC's benchmarks, and tells from a file's text which
// one wrote it.
package catalog

// The values of Benchmark.Name that more than one package uses. They are
// released, and a report compares with its row of a table only if both agree.
const (
	CPU2006     = "SPECcpu2006"
	CPU2017     = "SPECcpu2017"
	CPU2026     = "SPECcpu2026"
	HPC2021     = "SPEChpc2021"
	OMP2012     = "SPEComp2012"
	JVM2008     = "SPECjvm2008"
	JBB2005     = "SPECjbb2005"
	JBB2015     = "SPECjbb2015"
	Power2008   = "SPECpower_ssj2008"
	SFS2014     = "SPECsfs2014"
	Storage2020 = "SPECstorage2020"
	Web99       = "SPECweb99"
)

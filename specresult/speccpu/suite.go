package speccpu

import (
	"slices"
	"strings"

	"github.com/disclosure/disclosure/internal/catalog"
	"github.com/disclosure/disclosure/internal/plain"
	"github.com/disclosure/disclosure/specresult"
)

// kit is a product of SPEC's, with one or more suites.
type kit struct {
	name      string
	leastRuns int // of each benchmark, in a valid result
	// columns are those that text prints for a speed run, for a table that has lost its header.
	columns string
	cluster bool // it describes kinds of node, and no one machine
}

var (
	cpu2006 = kit{catalog.CPU2006, 3, "Ref. Seconds Ratio", false}
	cpu2017 = kit{catalog.CPU2017, 2, "Threads Seconds Ratio", false}
	cpu2026 = kit{catalog.CPU2026, 2, "Threads Seconds Ratio", false}
	omp2012 = kit{catalog.OMP2012, 3, "Threads Seconds Ratio", false}
	hpc2021 = kit{catalog.HPC2021, 2, "Model Ranks Threads Seconds Ratio", true}
)

// id starts the identifiers of the kit's results, and the keys of its raw files.
func (k kit) id() string { return strings.TrimPrefix(k.name, "SPEC") }

// suite is a set of benchmarks whose ratios make one score.
type suite struct {
	kit
	variant string
	score   string // the name of its scores, without "base", "peak", "energy" and underscores
	// inferred says that the reference times only fit the runs that were seen. The
	// others are from SPEC's raw files, or follow exactly from published results.
	inferred bool
	programs []program
}

// program is a benchmark as SPEC defines it.
type program struct {
	name      string
	reference int64  // seconds; 0 if not known
	language  string // as [Benchmark.Language] has it
}

const (
	inF, inCXX, inC     = "Fortran", "C++", "C"
	inFC, inCXXC, inAll = "Fortran/C", "C++/C", "Fortran/C++/C"
)

var int2006 = []program{
	{"400.perlbench", 9770, inC}, {"401.bzip2", 9650, inC}, {"403.gcc", 8050, inC}, {"429.mcf", 9120, inC}, {"445.gobmk", 10490, inC},
	{"456.hmmer", 9330, inC}, {"458.sjeng", 12100, inC}, {"462.libquantum", 20720, inC}, {"464.h264ref", 22130, inC},
	{"471.omnetpp", 6250, inCXX}, {"473.astar", 7020, inCXX}, {"483.xalancbmk", 6900, inCXX},
}

var fp2006 = []program{
	{"410.bwaves", 13590, inF}, {"416.gamess", 19580, inF}, {"433.milc", 9180, inC}, {"434.zeusmp", 9100, inF},
	{"435.gromacs", 7140, inFC}, {"436.cactusADM", 11950, inFC}, {"437.leslie3d", 9400, inF}, {"444.namd", 8020, inCXX},
	{"447.dealII", 11440, inCXX}, {"450.soplex", 8340, inCXX}, {"453.povray", 5320, inCXX}, {"454.calculix", 8250, inFC},
	{"459.GemsFDTD", 10610, inF}, {"465.tonto", 9840, inF}, {"470.lbm", 13740, inC}, {"481.wrf", 11170, inFC},
	{"482.sphinx3", 19490, inC},
}

var suites = []suite{
	{kit: cpu2006, variant: "intrate", score: "SPECintrate2006", programs: int2006},
	{kit: cpu2006, variant: "intspeed", score: "SPECint2006", programs: int2006},
	{kit: cpu2006, variant: "fprate", score: "SPECfprate2006", programs: fp2006},
	{kit: cpu2006, variant: "fpspeed", score: "SPECfp2006", programs: fp2006},
	{kit: cpu2017, variant: "intrate", score: "SPECrate2017int", programs: []program{
		{"500.perlbench_r", 1592, inC}, {"502.gcc_r", 1416, inC}, {"505.mcf_r", 1616, inC}, {"520.omnetpp_r", 1312, inCXX},
		{"523.xalancbmk_r", 1056, inCXX}, {"525.x264_r", 1751, inC}, {"531.deepsjeng_r", 1146, inCXX}, {"541.leela_r", 1656, inCXX},
		{"548.exchange2_r", 2620, inF}, {"557.xz_r", 1080, inC},
	}},
	{kit: cpu2017, variant: "intspeed", score: "SPECspeed2017int", programs: []program{
		{"600.perlbench_s", 1775, inC}, {"602.gcc_s", 3982, inC}, {"605.mcf_s", 4721, inC}, {"620.omnetpp_s", 1631, inCXX},
		{"623.xalancbmk_s", 1417, inCXX}, {"625.x264_s", 1764, inC}, {"631.deepsjeng_s", 1433, inCXX}, {"641.leela_s", 1706, inCXX},
		{"648.exchange2_s", 2940, inF}, {"657.xz_s", 6182, inC},
	}},
	{kit: cpu2017, variant: "fprate", score: "SPECrate2017fp", programs: []program{
		{"503.bwaves_r", 10028, inF}, {"507.cactuBSSN_r", 1266, inAll}, {"508.namd_r", 950, inCXX}, {"510.parest_r", 2616, inCXX},
		{"511.povray_r", 2335, inCXXC}, {"519.lbm_r", 1054, inC}, {"521.wrf_r", 2240, inFC}, {"526.blender_r", 1523, inCXXC},
		{"527.cam4_r", 1749, inFC}, {"538.imagick_r", 2487, inC}, {"544.nab_r", 1683, inC}, {"549.fotonik3d_r", 3897, inF},
		{"554.roms_r", 1589, inF},
	}},
	{kit: cpu2017, variant: "fpspeed", score: "SPECspeed2017fp", programs: []program{
		{"603.bwaves_s", 58998, inF}, {"607.cactuBSSN_s", 16670, inAll}, {"619.lbm_s", 5238, inC}, {"621.wrf_s", 13226, inFC},
		{"627.cam4_s", 8863, inFC}, {"628.pop2_s", 11873, inFC}, {"638.imagick_s", 14426, inC}, {"644.nab_s", 17472, inC},
		{"649.fotonik3d_s", 9116, inF}, {"654.roms_s", 15745, inF},
	}},
	{kit: cpu2026, variant: "intrate", score: "SPECrate2026int", programs: []program{
		{"706.stockfish_r", 1260, inCXX}, {"707.ntest_r", 592, inCXX}, {"708.sqlite_r", 528, inC}, {"710.omnetpp_r", 486, inCXXC},
		{"714.cpython_r", 479, inC}, {"721.gcc_r", 686, inCXXC}, {"723.llvm_r", 507, inCXXC}, {"727.cppcheck_r", 359, inCXX},
		{"729.abc_r", 459, inCXXC}, {"734.vpr_r", 461, inCXXC}, {"735.gem5_r", 487, inCXXC},
		{"750.sealcrypto_r", 536, inCXXC}, {"753.ns3_r", 613, inCXX}, {"777.zstd_r", 644, inC},
	}},
	{kit: cpu2026, variant: "intspeed", score: "SPECspeed2026int", inferred: true, programs: []program{
		{"801.xz_s", 591, inCXXC}, {"807.ntest_s", 1140, inCXX}, {"817.flac_s", 1737, inCXXC}, {"821.gcc_s", 2070, inCXXC},
		{"823.llvm_s", 1411, inCXXC}, {"827.cppcheck_s", 1119, inCXX}, {"829.abc_s", 831, inCXXC}, {"834.vpr_s", 954, inCXXC},
		{"835.gem5_s", 1139, inCXXC}, {"838.diamond_s", 1001, inCXXC}, {"846.minizinc_s", 670, inCXXC},
		{"853.ns3_s", 1153, inCXX}, {"854.graph500_s", 611, inC},
	}},
	{kit: cpu2026, variant: "fprate", score: "SPECrate2026fp", inferred: true, programs: []program{
		{"709.cactus_r", 858, inCXXC}, {"722.palm_r", 1320, inF}, {"731.astcenc_r", 840, inCXX}, {"736.ocio_r", 875, inCXX},
		{"737.gmsh_r", 459, inCXXC}, {"748.flightdm_r", 716, inCXX}, {"749.fotonik3d_r", 1156, inF}, {"765.roms_r", 1575, inF},
		{"766.femflow_r", 1467, inCXX}, {"767.nest_r", 793, inCXX}, {"772.marian_r", 1579, inCXX}, {"782.lbm_r", 573, inC},
	}},
	{kit: cpu2026, variant: "fpspeed", score: "SPECspeed2026fp", programs: []program{
		{"800.pot3d_s", 0, inF}, {"803.sph_exa_s", 0, inCXX}, {"809.cactus_s", 0, inCXXC}, {"811.tealeaf_s", 0, inC},
		{"816.nab_s", 0, inC}, {"820.cloverleaf_s", 0, inF}, {"822.palm_s", 0, inF}, {"849.fotonik3d_s", 0, inF}, {"857.namd_s", 0, inCXX},
		{"865.roms_s", 0, inF}, {"867.nest_s", 0, inCXX}, {"872.marian_s", 0, inCXX}, {"881.neutron_s", 0, inC},
	}},
	{kit: omp2012, score: "SPECompG2012", programs: []program{
		{"350.md", 4630, inF}, {"351.bwaves", 4530, inF}, {"352.nab", 3890, inC}, {"357.bt331", 4740, inF}, {"358.botsalgn", 4350, inC},
		{"359.botsspar", 5250, inC}, {"360.ilbdc", 3560, inF}, {"362.fma3d", 3800, inF}, {"363.swim", 4530, inF},
		{"367.imagick", 7030, inC}, {"370.mgrid331", 4420, inF}, {"371.applu331", 6060, inF}, {"372.smithwa", 5360, inC},
		{"376.kdtree", 4500, inCXX},
	}},
	{kit: hpc2021, variant: "tiny", score: "SPEChpc2021tny", programs: []program{
		{"505.lbm_t", 2250, inC}, {"513.soma_t", 3700, inC}, {"518.tealeaf_t", 1650, inC}, {"519.clvleaf_t", 1650, inF},
		{"521.miniswp_t", 1600, inC}, {"528.pot3d_t", 2125, inF}, {"532.sph_exa_t", 1950, inCXX}, {"534.hpgmgfv_t", 1175, inC},
		{"535.weather_t", 3225, inF},
	}},
	{kit: hpc2021, variant: "small", score: "SPEChpc2021sml", programs: []program{
		{"605.lbm_s", 1550, inC}, {"613.soma_s", 1600, inC}, {"618.tealeaf_s", 2050, inC}, {"619.clvleaf_s", 1650, inF},
		{"621.miniswp_s", 1100, inC}, {"628.pot3d_s", 1675, inF}, {"632.sph_exa_s", 2300, inCXX}, {"634.hpgmgfv_s", 975, inC},
		{"635.weather_s", 2600, inF},
	}},
	{kit: hpc2021, variant: "medium", score: "SPEChpc2021med", programs: []program{
		{"705.lbm_m", 0, inC}, {"718.tealeaf_m", 0, inC}, {"719.clvleaf_m", 0, inF}, {"728.pot3d_m", 0, inF}, {"734.hpgmgfv_m", 0, inC},
		{"735.weather_m", 0, inF},
	}},
	{kit: hpc2021, variant: "large", score: "SPEChpc2021lrg", programs: []program{
		{"805.lbm_l", 0, inC}, {"818.tealeaf_l", 0, inC}, {"819.clvleaf_l", 0, inF}, {"828.pot3d_l", 0, inF}, {"834.hpgmgfv_l", 0, inC},
		{"835.weather_l", 0, inF},
	}},
}

// findSuite returns the first suite that fits, or nil.
func findSuite(fits func(*suite) bool) *suite {
	for i := range suites {
		if fits(&suites[i]) {
			return &suites[i]
		}
	}
	return nil
}

// suite returns nil for a result that was not read from a report, and names none.
func (r *Result) suite() *suite {
	return findSuite(func(s *suite) bool { return s.name == r.Benchmark.Name && s.variant == r.Benchmark.Variant })
}

// index returns the place of a benchmark in the suite, or -1.
func (s *suite) index(benchmark string) int {
	return slices.IndexFunc(s.programs, func(p program) bool { return p.name == benchmark })
}

// isNumbered reports whether text starts like the name of a benchmark: three digits, a dot and a letter.
func isNumbered(text string) bool {
	const dot = 3
	return len(text) > dot+1 && text[dot] == '.' && text[dot+1] >= 'A' && plain.AllDigits(text[:dot])
}

// isCheckOnly reports whether a program is specrand, which runs with each suite and counts for nothing.
func isCheckOnly(name string) bool { return strings.Contains(name, "specrand") }

func isRate(variant string) bool { return strings.HasSuffix(variant, "rate") }

// metric returns a metric without its figure. The unit is that of spec.org's tables:
// a speed is a ratio to the reference machine, and so is not shared out among cores.
func metric(name, variant string) specresult.Metric {
	m := specresult.Metric{Name: name, Better: specresult.Higher}
	if !isRate(variant) || strings.HasPrefix(name, energy) {
		m.Unit = "ratio"
	}
	return m
}

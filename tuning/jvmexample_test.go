package tuning_test

import (
	"fmt"
	"log"
	"os"

	"github.com/disclosure/disclosure/tuning"
)

// Will this JVM line start on JDK 21, and what must change?
func ExampleCommandLine_Port() {
	line := tuning.ParseCommandLine("-Xmx29g -XX:+UseParallelOldGC -XX:-UseBiasedLocking -XX:TargetSurviorRatio=98")
	port, err := line.Port(21)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("starts as it is:", port.Starts())
	for _, change := range port.Changes {
		fmt.Println(change)
	}
	fmt.Println(port.Args)
	// Output:
	// starts as it is: false
	// replaced -XX:+UseParallelOldGC -> -XX:+UseParallelGC: refused since JDK 16; UseParallelGC selects the same collector
	// dropped -XX:-UseBiasedLocking: refused since JDK 19
	// repaired -XX:TargetSurviorRatio=98 -> -XX:TargetSurvivorRatio=98: a misspelling of TargetSurvivorRatio
	// -Xmx29g -XX:+UseParallelGC -XX:TargetSurvivorRatio=98
}

func ExampleParseCommandLine() {
	line := tuning.ParseCommandLine("-Xms2g -Xmx2g -XX:+UseParallelOldGC -XX:MaxHeapSize=4096m")
	fmt.Println(line.VM(""), line.Collector(), line.Heap().Max)
	fmt.Println(line.Settings())
	// Output:
	// hotspot parallel 4 GiB
	// [InitialHeapSize=2g MaxHeapSize=4g UseParallelOldGC=true]
}

func ExampleCommandLine_Advise() {
	line := tuning.ParseCommandLine("-XX:ThreadStackSize=1m -XX:+PrintGCDetails")
	for _, advice := range line.Advise("Java HotSpot 64-bit Server VM, version 12.0.1") {
		fmt.Println(advice)
	}
	// Output:
	// -XX:ThreadStackSize=1m: ThreadStackSize counts KiB, so each thread reserves a 1 GiB stack; -Xss1m was probably meant
	// -XX:+PrintGCDetails: deprecated since JDK 9, and the JVM is JDK 12; its successor is -Xlog:gc*
}

func ExampleJVMPort_WriteArgFile() {
	port, err := tuning.ParseCommandLine(`-Xmx2g -Xss64k -XX:+AggressiveOpts -Dsite="lab 3"`).Port(25)
	if err != nil {
		log.Fatal(err)
	}
	if err := port.WriteArgFile(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// # JVM options for JDK 25. Use: java @this-file ...
	// -Xmx2g
	// -Xss256k
	//
	// # Worth knowing:
	// #   repaired -Xss64k -> -Xss256k: JDK 25 needs a stack of at least 136 KiB
	//
	// # Not carried over:
	// #   -XX:+AggressiveOpts: refused since JDK 13
	// #   -Dsite=lab 3: not a property and value that are known to be tuning
}

func ExampleCommandLine_With() {
	line := tuning.ParseCommandLine("-XX:MaxHeapSize=29g -XX:+UseLargePages -XX:+UseParallelGC")
	fmt.Println(line.With("-Xmx8g", "-XX:+UseG1GC").Without("UseLargePages"))
	// Output: -Xmx8g -XX:+UseG1GC
}

package bench

import (
	"flag"
	"testing"
	"time"
)

var soak = flag.Duration("soak", 0, "run BenchmarkSoak for this long")

// peakDuring runs the load, and returns the most memory that the process held meanwhile.
func peakDuring(b *testing.B, l load, resident func() float64) (got result, peak float64) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		got = l.run(b)
	}()
	for {
		select {
		case <-done:
			return got, peak
		case <-time.After(500 * time.Millisecond):
			peak = max(peak, resident())
		}
	}
}

func BenchmarkFiveThousandConnections(b *testing.B) {
	app := start(b)
	crowd := playersOn(app.Campaign(usual))
	crowd.connections, crowd.duration = 5000, 15*time.Second

	got, peak := peakDuring(b, crowd, func() float64 { return residentMB(b, app) })

	report(b, map[string]float64{"draws/s": got.perSecond, "p99-ms": ms(got.p99), "peak-MB": peak})
}

func BenchmarkSoak(b *testing.B) {
	if *soak == 0 {
		b.Skip("it runs with -soak 15m")
	}
	app := start(b)
	crowd := playersOn(app.Campaign(usual))
	crowd.duration = *soak / 3
	metrics := map[string]float64{}
	for _, third := range []string{"1st", "2nd", "3rd"} {
		got, peak := peakDuring(b, crowd, func() float64 { return residentMB(b, app) })
		metrics[third+"-third-peak-MB"], metrics[third+"-third-draws/s"] = peak, got.perSecond
	}
	report(b, metrics)
}

package batch

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// heldQueue doubles numbers, each of which is its own weight. Its batches wait for release to be closed.
func heldQueue(maxWeight int) (queue *Queue[int, int], batches chan []int, release chan struct{}) {
	batches, release = make(chan []int, 100), make(chan struct{})
	return NewQueue(maxWeight, func(n int) int { return n }, func(requests []int, _ time.Time) (results []int) {
		batches <- requests
		<-release
		for _, n := range requests {
			results = append(results, 2*n)
		}
		return results
	}), batches, release
}

func TestRequestsThatComeMeanwhileShareTheNextBatches(t *testing.T) {
	queue, batches, release := heldQueue(10)
	queue.Join(1)
	require.Equal(t, []int{1}, <-batches, "a lone request leaves at once")

	places := queue.JoinAll([]int{2, 3, 5, 4})
	close(release)

	for i, want := range []int{4, 6, 10, 8} {
		result, ran := places[i].Wait()
		require.True(t, ran)
		require.Equal(t, want, result)
	}
	require.Equal(t, [][]int{{2, 3, 5}, {4}}, [][]int{<-batches, <-batches})
}

func TestAFullQueueGivesNoPlace(t *testing.T) {
	queue, batches, release := heldQueue(1)
	defer close(release)
	queue.Join(1)
	<-batches
	for range maxWaiting {
		queue.Join(1)
	}

	_, ran := queue.Join(1).Wait()

	require.False(t, ran)
}

func TestAQueueRestsOnlyWhileRequestsOverlap(t *testing.T) {
	queue, batches, release := heldQueue(1000)
	queue.Rest = time.Hour
	close(release)
	isIdle := func() bool {
		queue.mu.Lock()
		defer queue.mu.Unlock()
		return queue.running == 0
	}

	queue.Join(1).Wait()
	require.Eventually(t, isIdle, time.Minute, time.Millisecond, "no rest follows a lone request")

	queue.JoinAll([]int{1, 2})[0].Wait()
	queue.Join(3)
	require.Never(t, func() bool { return len(batches) > 2 }, 50*time.Millisecond, time.Millisecond)

	queue.Join(full).Wait()
	require.Equal(t, [][]int{{1}, {1, 2}, {3, full}}, [][]int{<-batches, <-batches, <-batches}, "a full batch does not wait")
}

package batch

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// heldQueue doubles numbers, each of which is its own weight. Its batches wait for release to be closed.
func heldQueue(maxWeight int) (queue *Queue[int, int], batches chan []int, release chan struct{}) {
	batches, release = make(chan []int, 100), make(chan struct{})
	return NewQueue(maxWeight, func(n int) int { return n }, func(requests []int, _ time.Time) (results []int, _ error) {
		batches <- requests
		<-release
		for _, n := range requests {
			results = append(results, 2*n)
		}
		return results, nil
	}), batches, release
}

func TestRequestsThatComeMeanwhileShareTheNextBatches(t *testing.T) {
	queue, batches, release := heldQueue(10)
	queue.Join(1)
	require.Equal(t, []int{1}, <-batches, "a lone request leaves at once")

	places := queue.JoinAll([]int{2, 3, 5, 4})
	close(release)

	for i, want := range []int{4, 6, 10, 8} {
		result, err := places[i].Wait()
		require.NoError(t, err)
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

	_, err := queue.Join(1).Wait()

	require.ErrorIs(t, err, ErrFull)
}

func TestAPanicFailsOnlyItsBatch(t *testing.T) {
	queue := NewQueue(1, func(int) int { return 1 }, func(requests []int, _ time.Time) ([]int, error) {
		return []int{12 / requests[0]}, nil
	})

	places := queue.JoinAll([]int{0, 4})

	_, err := places[0].Wait()
	require.ErrorContains(t, err, "divide by zero")
	result, err := places[1].Wait()
	require.NoError(t, err)
	require.Equal(t, 3, result)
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

	_, _ = queue.Join(1).Wait()
	require.Eventually(t, isIdle, time.Minute, time.Millisecond, "no rest follows a lone request")

	_, _ = queue.JoinAll([]int{1, 2})[0].Wait()
	queue.Join(3)
	require.Never(t, func() bool { return len(batches) > 2 }, 50*time.Millisecond, time.Millisecond)

	_, _ = queue.Join(full).Wait()
	require.Equal(t, [][]int{{1}, {1, 2}, {3, full}}, [][]int{<-batches, <-batches, <-batches}, "a full batch does not wait")
}

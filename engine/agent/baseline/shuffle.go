package baseline

import "math/bits"

// shuffled reorders files as Python's random.Random(42).shuffle does, so that
// the random agent opens what the paper's opened.
func shuffled(files []string) []string {
	source := newTwister(42)
	for i := len(files) - 1; i > 0; i-- {
		shift := 32 - bits.Len(uint(i+1))
		j := i + 1
		for j > i {
			j = int(source.next() >> shift)
		}
		files[i], files[j] = files[j], files[i]
	}
	return files
}

const twisterSize = 624

// twister is the Mersenne Twister, MT19937.
type twister struct {
	state [twisterSize]uint32
	index int
}

// newTwister seeds by an array of one number, as Python does for a small integer.
func newTwister(seed uint32) *twister {
	t := &twister{}
	state := &t.state
	spread := func(i int) uint32 { return state[i-1] ^ state[i-1]>>30 }
	state[0] = 19650218
	for i := 1; i < twisterSize; i++ {
		state[i] = 1812433253*spread(i) + uint32(i)
	}
	i := 1
	advance := func() {
		if i++; i == twisterSize {
			state[0], i = state[twisterSize-1], 1
		}
	}
	for range twisterSize {
		state[i] = (state[i] ^ spread(i)*1664525) + seed
		advance()
	}
	for range twisterSize - 1 {
		state[i] = (state[i] ^ spread(i)*1566083941) - uint32(i)
		advance()
	}
	state[0] = 1 << 31
	return t
}

func (t *twister) next() uint32 {
	i := t.index
	t.index = (i + 1) % twisterSize
	joined := t.state[i]&(1<<31) | t.state[t.index]&(1<<31-1)
	y := t.state[(i+397)%twisterSize] ^ joined>>1 ^ (joined&1)*0x9908b0df
	t.state[i] = y
	y ^= y >> 11
	y ^= y << 7 & 0x9d2c5680
	y ^= y << 15 & 0xefc60000
	return y ^ y>>18
}

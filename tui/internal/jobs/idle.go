package jobs

// RunningBesides reports whether any job but the named one is under way, for work that gives way to all other.
func (j *Jobs) RunningBesides(name string) bool {
	others := len(j.live)
	if j.Running(name) {
		others--
	}
	return others > 0
}

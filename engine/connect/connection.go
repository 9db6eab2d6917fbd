package connect

// Connection is a database that workflows know only by its name.
type Connection struct {
	Name string
	// Address is a URL or a file's path.
	Address string
	// PasswordEnv names an environment variable that holds the password, and PasswordCommand is a shell command that prints it.
	PasswordEnv, PasswordCommand string
	// ReadOnly refuses every write.
	ReadOnly bool
}

package mysql

import (
	"bufio"
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	client "github.com/go-sql-driver/mysql"

	"weft/model"
)

var options = []string{"socket", "tls", "tls-ca", "tls-cert", "tls-key", "password"}

// configOf reads an address. Its errors repeat no part of it that could be a password's.
func configOf(address string) (*client.Config, error) {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Fragment != "" || strings.Contains(parsed.Path, "@") || parsed.User == nil && strings.Contains(parsed.RawQuery, "@") {
		return nil, errors.New("the address is not one such as mysql://user@host:3306/database. In a password, write / as %2F, # as %23 and ? as %3F")
	}
	asked, err := url.ParseQuery(parsed.RawQuery)
	for option := range asked {
		if !slices.Contains(options, option) {
			err = errors.ErrUnsupported
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the address has an option that weft does not know. After its ?, give only %s", model.EitherOf(options))
	}
	config := client.NewConfig()
	password, _ := parsed.User.Password()
	config.User = parsed.User.Username()
	config.Passwd = cmp.Or(password, asked.Get("password"))
	config.DBName = strings.TrimPrefix(parsed.Path, "/")
	host := cmp.Or(parsed.Hostname(), "localhost")
	config.Net = "tcp"
	config.Addr = net.JoinHostPort(host, cmp.Or(parsed.Port(), "3306"))
	mode := "preferred"
	if socket := asked.Get("socket"); socket != "" {
		config.Net = "unix"
		config.Addr = socket
		mode = "false"
	}
	if asked.Has("tls-ca") {
		mode = "true"
	}
	config.Logger = &client.NopLogger{}
	config.DialFunc = dial
	config.ConnectionAttributes = "program_name:weft"
	// The server's own limit decides.
	config.MaxAllowedPacket = 1 << 30
	return config, errors.Join(config.Apply(client.Charset("utf8mb4", "")), secure(config, host, cmp.Or(asked.Get("tls"), mode), asked))
}

func secure(config *client.Config, host, mode string, asked url.Values) error {
	switch mode {
	case "false":
		return nil
	case "true", "skip-verify", "preferred":
		config.TLS = &tls.Config{ServerName: host, InsecureSkipVerify: mode != "true"}
		config.AllowFallbackToPlaintext = mode == "preferred"
	default:
		return errors.New("tls in the address must be true, false, skip-verify or preferred")
	}
	if path := asked.Get("tls-ca"); path != "" {
		authorities, _ := os.ReadFile(path)
		config.TLS.RootCAs = x509.NewCertPool()
		if !config.TLS.RootCAs.AppendCertsFromPEM(authorities) {
			return fmt.Errorf("no certificate can be read from %s. Give tls-ca the path of a PEM file", path)
		}
	}
	if path := asked.Get("tls-cert"); path != "" {
		own, err := tls.LoadX509KeyPair(path, cmp.Or(asked.Get("tls-key"), path))
		if err != nil {
			// Not wrapped, or a missing file would be taken for a missing source.
			return fmt.Errorf("tls-cert and tls-key cannot be used: %s", err.Error())
		}
		config.TLS.Certificates = []tls.Certificate{own}
	}
	return nil
}

// Place names the database of an address, without its user or password.
func Place(address string) string {
	scheme, _, _ := strings.Cut(address, "://")
	config, err := configOf(address)
	if err != nil {
		return scheme + "://"
	}
	if config.Net == "unix" {
		return scheme + ":///" + config.DBName + "?socket=" + config.Addr
	}
	return scheme + "://" + config.Addr + "/" + config.DBName
}

// bufferedConn spares system calls, of which the driver would make one for every 4 kB.
type bufferedConn struct {
	net.Conn
	in *bufio.Reader
}

func (c bufferedConn) Read(into []byte) (int, error) { return c.in.Read(into) }

func dial(ctx context.Context, network, address string) (net.Conn, error) {
	socket, err := new(net.Dialer).DialContext(ctx, network, address)
	if err != nil {
		return nil, err
	}
	return bufferedConn{socket, bufio.NewReaderSize(socket, 256<<10)}, nil
}

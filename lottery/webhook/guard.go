package webhook

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"syscall"
	"time"

	"code.dny.dev/ssrf"
)

const lookupTimeout = 3 * time.Second

var (
	errPrivate = errors.New("the address is not a public one; use one that is, or add its network to webhooks.allow_networks in the config")

	public = ssrf.New()
	// oddNumber matches hosts like 2130706433 and 0x7f.1, which some resolvers read as addresses.
	oddNumber = regexp.MustCompile(`(?i)(^|\.)(\d+|0x[0-9a-f]*)\.?$`)
)

// guard keeps requests out of the server's own network, but for the parts of it that it lists.
type guard []netip.Prefix

func (g guard) allows(address netip.Addr) bool {
	address = address.Unmap()
	return public.SafeAddr(address) == nil || slices.ContainsFunc(g, func(network netip.Prefix) bool { return network.Contains(address) })
}

// control is a [net.Dialer.Control]. It sees the very address that is about to
// be dialled, so a name that has come to mean another cannot get past it.
func (g guard) control(_, address string, _ syscall.RawConn) error {
	if target, err := netip.ParseAddrPort(address); err != nil || !g.allows(target.Addr()) {
		return errPrivate
	}
	return nil
}

// checkURL says at once what would be wrong at every attempt. A name that does
// not resolve passes, since it may later.
func (g guard) checkURL(ctx context.Context, text string) error {
	host, err := hostOf(text)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, lookupTimeout)
	defer cancel()
	addresses, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", host)
	if len(addresses) > 0 && !slices.ContainsFunc(addresses, g.allows) {
		return errPrivate
	}
	return nil
}

// hostOf returns the host of a URL that can be an endpoint's.
func hostOf(text string) (string, error) {
	if len(text) > MaxURLLength {
		return "", fmt.Errorf("is longer than %d bytes; use a shorter one", MaxURLLength)
	}
	target, err := url.Parse(text)
	if err != nil || (target.Scheme != "https" && target.Scheme != "http") || target.Hostname() == "" {
		return "", errors.New("must be an http or https URL, like https://shop.example/hooks")
	}
	if target.User != nil {
		return "", errors.New("must not hold a user or password; have the receiver check the signature instead")
	}
	if port, err := strconv.ParseUint(target.Port(), 10, 16); target.Port() != "" && (err != nil || port == 0) {
		return "", errors.New("must have a port from 1 to 65535, or none")
	}
	host := target.Hostname()
	if _, err := netip.ParseAddr(host); err != nil && oddNumber.MatchString(host) {
		return "", errors.New("must have a name as its host, or an address in the usual form")
	}
	return host, nil
}

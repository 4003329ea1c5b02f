package local

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
)

// unassignedID is the user and group id that root gives PostgreSQL. It lies in
// a range that distributions leave unused, so no account can read the server's
// memory or open files.
const unassignedID = 65520

// An unprivileged command does not run as root, which PostgreSQL refuses.
//
// Root's folders often lie under one that no other account may cross, such as
// /root. Rather than loosen that or keep the data elsewhere, we open each
// folder ourselves, and the command reaches it through /proc/self/fd.
type unprivileged struct {
	*exec.Cmd
	folders []string // the paths by which the command reaches its folders
	opened  []*os.File
}

// newUnprivileged prepares a command that owns the folders, making any that
// are missing. It runs as this user or, if that is root, as uid.
func newUnprivileged(program string, uid int, folders ...string) (*unprivileged, error) {
	for _, folder := range folders {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return nil, err
		}
	}
	u := &unprivileged{Cmd: exec.Command(program)}
	u.Dir = "/"
	switch {
	case os.Geteuid() != 0:
		u.folders = folders
		return u, nil
	case runtime.GOOS != "linux":
		return nil, errors.New("it does not run as root; run tombola without sudo")
	}

	u.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: unassignedID}}
	for _, folder := range folders {
		if err := u.handOver(folder, uid); err != nil {
			u.closeFolders()
			return nil, err
		}
	}
	return u, nil
}

func (u *unprivileged) handOver(folder string, uid int) error {
	const firstExtraFile = 3
	file, err := os.Open(folder)
	if err != nil {
		return err
	}
	u.folders = append(u.folders, fmt.Sprintf("/proc/self/fd/%d", firstExtraFile+len(u.ExtraFiles)))
	u.ExtraFiles = append(u.ExtraFiles, file)
	u.opened = append(u.opened, file)
	return filepath.WalkDir(folder, func(name string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		return os.Lchown(name, uid, unassignedID)
	})
}

// closeFolders closes our handles. A command that has started has its own.
func (u *unprivileged) closeFolders() {
	for _, file := range u.opened {
		_ = file.Close()
	}
}

// initdbUser returns the user id that initdb runs as. Unlike the server, it
// insists on one with an account.
func initdbUser() (int, error) {
	if uid := os.Geteuid(); uid != 0 {
		return uid, nil
	}
	account, err := user.Lookup("nobody")
	if err != nil {
		return 0, fmt.Errorf("it does not run as root; run tombola as another user, or add the user nobody: %w", err)
	}
	return strconv.Atoi(account.Uid)
}

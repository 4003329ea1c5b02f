package local

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"runtime"
	"strconv"
	"syscall"
)

// unassignedGroup lies in a range that distributions give to no group. Linux
// opens a process's /proc entries only to those with its user and its group,
// so this shuts out other processes of the account that we borrow.
const unassignedGroup = 65520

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
// are missing.
func newUnprivileged(program string, folders ...string) (*unprivileged, error) {
	for _, folder := range folders {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return nil, err
		}
	}
	u := &unprivileged{Cmd: exec.Command(program)}
	u.Dir = "/"
	if os.Geteuid() != 0 {
		u.folders = folders
		return u, nil
	}

	uid, err := borrowedAccount()
	if err != nil {
		return nil, err
	}
	u.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: uint32(uid), Gid: unassignedGroup}}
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
	return file.Chown(uid, unassignedGroup)
}

// closeFolders closes our handles. A command that has started has its own.
func (u *unprivileged) closeFolders() {
	for _, file := range u.opened {
		_ = file.Close()
	}
}

// borrowedAccount returns the user id that PostgreSQL gets when we are root.
// It must be a real account's, as initdb looks it up.
func borrowedAccount() (int, error) {
	if runtime.GOOS != "linux" {
		return 0, errors.New("it does not run as root; run tombola without sudo")
	}
	account, err := user.Lookup("nobody")
	if err != nil {
		return 0, fmt.Errorf("it does not run as root; run tombola as another user, or add the user nobody: %w", err)
	}
	return strconv.Atoi(account.Uid)
}

/* System calls by how a confined program may use them. Any other fails with ENOSYS, as on a kernel that lacks it, so
 * that libraries fall back to calls whose arguments a filter can see (clone3 to clone, openat2 to openat). */
#pragma once
#include <sys/syscall.h>

/* Calls that old headers do not name. */
#if defined(__x86_64__) && !defined(__ILP32__)
#define NATIVE_ARCH 0xC000003E
enum { NR_SECCOMP = 317, NR_GETRANDOM = 318, NR_MEMBARRIER = 324 };
enum { NR_COPY_FILE_RANGE = 326, NR_STATX = 332, NR_RSEQ = 334 };
#define ON_X86(...) __VA_ARGS__
#elif defined(__aarch64__) && !defined(__AARCH64EB__)
#define NATIVE_ARCH 0xC00000B7
enum { NR_SECCOMP = 277, NR_GETRANDOM = 278, NR_MEMBARRIER = 283 };
enum { NR_COPY_FILE_RANGE = 285, NR_STATX = 291, NR_RSEQ = 293 };
#define ON_X86(...)
#else
#error "ojpack runs on x86-64 and aarch64"
#endif
enum { NR_CREATE_RULESET = 444, NR_ADD_RULE = 445, NR_RESTRICT_SELF = 446 };
enum { NR_CLOSE_RANGE = 436, NR_OPENAT2 = 437, NR_FACCESSAT2 = 439, NR_EPOLL_PWAIT2 = 441 };
enum { NR_FCHMODAT2 = 452, NR_LIMIT = 453 };

static const short harmless_calls[] = {
    /* Open descriptors */
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev, SYS_lseek,
    SYS_close, NR_CLOSE_RANGE, SYS_dup, SYS_dup3, SYS_fstat, SYS_fstatfs, SYS_ftruncate, SYS_fsync,
    SYS_fdatasync, SYS_fadvise64, SYS_flock, SYS_getdents64, SYS_sendfile, NR_COPY_FILE_RANGE, SYS_eventfd2,
    SYS_timerfd_create, SYS_timerfd_settime, SYS_timerfd_gettime, SYS_signalfd4,
    ON_X86(SYS_dup2, SYS_getdents, SYS_eventfd,)
    /* Both ends of a socket pair */
    SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockopt, SYS_getsockname, SYS_getpeername,
    /* Paths, which Landlock guards */
    SYS_newfstatat, NR_STATX, SYS_statfs, SYS_faccessat, NR_FACCESSAT2, SYS_readlinkat, SYS_getcwd, SYS_chdir,
    SYS_fchdir, SYS_mkdirat, SYS_unlinkat, SYS_renameat, SYS_renameat2, SYS_linkat, SYS_symlinkat, SYS_umask,
    SYS_execve,
    ON_X86(SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_creat, SYS_mkdir, SYS_rmdir, SYS_unlink, SYS_rename,
           SYS_link, SYS_symlink,)
    /* Memory */
    SYS_brk, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_msync, SYS_mincore, NR_MEMBARRIER,
    /* Waiting */
    SYS_futex, SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, NR_EPOLL_PWAIT2,
    SYS_nanosleep, SYS_clock_nanosleep, SYS_sched_yield, SYS_wait4, SYS_waitid, SYS_restart_syscall,
    ON_X86(SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_pause,)
    /* Its own signals and timers */
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_sigaltstack, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime,
    SYS_timer_getoverrun, SYS_timer_delete, ON_X86(SYS_alarm,)
    /* Its own threads */
    SYS_exit, SYS_exit_group, SYS_set_tid_address, SYS_set_robust_list, NR_RSEQ, SYS_getrlimit, SYS_setrlimit,
    SYS_personality, ON_X86(SYS_arch_prctl,)
    /* Questions */
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getuid, SYS_geteuid, SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid,
    SYS_getgroups, SYS_getpgid, SYS_getsid, SYS_getpriority, SYS_getrusage, SYS_times, SYS_uname, SYS_sysinfo,
    SYS_getcpu, SYS_capget, NR_GETRANDOM, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday, SYS_sched_getaffinity,
    SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_max, SYS_sched_get_priority_min,
    ON_X86(SYS_time, SYS_getpgrp,)};

/* Landlock lets these signal only the run's own processes. Before Linux 6.12, a second filter does that. */
static const short signalling_calls[] = {SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo};

/* The calls needed to start a program. With the filter's key, they are allowed whatever their other arguments are. */
static const short starting_calls[] = {SYS_clone,  SYS_setpgid, SYS_prctl,   SYS_sched_setaffinity, SYS_setns,
                                       SYS_capset, NR_SECCOMP,  NR_ADD_RULE, NR_RESTRICT_SELF};

/* These fail with EPERM, which says more than ENOSYS to whoever reads the program's message. */
static const short forbidden_calls[] = {
    SYS_socket, SYS_connect, SYS_bind, SYS_setsockopt, SYS_setsid, SYS_setpgid, SYS_setpriority, SYS_sched_setaffinity,
    SYS_sched_setscheduler, SYS_sched_setparam, SYS_ptrace, SYS_truncate, SYS_fchown, SYS_fchownat, SYS_mknodat,
    ON_X86(SYS_chown, SYS_lchown, SYS_mknod,)};

/* These fail as on a file system without extended attributes, so that copying a file, as Python does it, goes on. */
static const short attribute_reading_calls[] = {SYS_getxattr,  SYS_lgetxattr,  SYS_fgetxattr,
                                                SYS_listxattr, SYS_llistxattr, SYS_flistxattr};

/* Landlock cannot limit these to a folder. A linker stops if they fail, so for a tool they succeed and do nothing. */
static const short mode_and_time_calls[] = {
    SYS_fchmod, SYS_fchmodat, NR_FCHMODAT2, SYS_utimensat, ON_X86(SYS_chmod, SYS_utime, SYS_utimes, SYS_futimesat,)};

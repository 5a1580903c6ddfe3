"""Names that C, C++ and their standard headers have taken."""

import re

KEYWORDS = """
alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t
char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr
constinit continue decltype default delete do double dynamic_cast else enum explicit export extern
false float for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr
operator or or_eq private protected public register reinterpret_cast requires restrict return short
signed sizeof static static_assert static_cast struct switch template this thread_local throw true
try typedef typeid typename typeof typeof_unqual union unsigned using virtual void volatile wchar_t
while xor xor_eq
"""

MACROS = """
assert cdecl complex d_fileno errno far fpclassify h_addr h_errno i386 imaginary isfinite isinf
isnan isnormal linux math_errhandling near noreturn offsetof pascal sa_handler sa_sigaction setjmp
si_addr si_addr_lsb si_arch si_band si_call_addr si_fd si_int si_lower si_overrun si_pid si_pkey
si_ptr si_status si_stime si_syscall si_timerid si_uid si_upper si_utime si_value
sigev_notify_attributes sigev_notify_function signbit st_atime st_ctime st_mtime stderr stdin stdout
unix va_arg va_copy va_end va_start
"""

# C++ refuses a member that is named like a type which its struct also uses.
MEMBER_TYPES = "size_t " + " ".join(f"{u}int{n}_t" for u in ("", "u") for n in (8, 16, 32, 64))

UNUSABLE_MEMBERS = frozenset((KEYWORDS + MACROS + MEMBER_TYPES).split())

# What a type, or a name that the generator joins with an underscore, could collide with.
_GLOBALS = frozenset(
    """
    BUFSIZ CEOF CSIGNAL DIR DOMAIN E2BIG EOF FILE HUGE I INFINITY L_ctermid L_cuserid L_tmpnam
    MAXFLOAT MINSIGSTKSZ NAN NDEBUG NFDBITS NGREG NSIG NULL NZERO P_tmpdir SNAN SNANF SNANL
    WCONTINUED WEOF WEXITED WIN32 WIN64 WNOHANG WNOWAIT WSTOPPED WUNTRACED aligned_alloc
    at_quick_exit call_once fd_set jmp_buf memory_order once_flag quick_exit timespec_get va_list
    EACCES EADDRINUSE EADDRNOTAVAIL EADV EAFNOSUPPORT EAGAIN EALREADY EBADE EBADF EBADFD EBADMSG
    EBADR EBADRQC EBADSLT EBFONT EBUSY ECANCELED ECHILD ECHRNG ECOMM ECONNABORTED ECONNREFUSED
    ECONNRESET EDEADLK EDEADLOCK EDESTADDRREQ EDOM EDOTDOT EDQUOT EEXIST EFAULT EFBIG EHOSTDOWN
    EHOSTUNREACH EHWPOISON EIDRM EILSEQ EINPROGRESS EINTR EINVAL EIO EISCONN EISDIR EISNAM ELOOP
    EMFILE EMLINK EMSGSIZE EMULTIHOP ENAMETOOLONG ENETDOWN ENETRESET ENETUNREACH ENFILE ENOBUFS
    ENODATA ENODEV ENOENT ENOEXEC ENOLCK ENOLINK ENOMEM ENOMSG ENOSPC ENOSR ENOSTR ENOSYS ENOTCONN
    ENOTDIR ENOTEMPTY ENOTSOCK ENOTSUP ENOTTY ENXIO EOPNOTSUPP EOVERFLOW EOWNERDEAD EPERM EPIPE
    EPROTO ERANGE EROFS ESPIPE ESRCH ESTALE ETIME ETIMEDOUT ETXTBSY EWOULDBLOCK EXDEV SIGABRT
    SIGALRM SIGBUS SIGCHLD SIGCONT SIGFPE SIGHUP SIGILL SIGINT SIGIO SIGKILL SIGPIPE SIGPROF SIGQUIT
    SIGSEGV SIGSTOP SIGSYS SIGTERM SIGTRAP SIGTSTP SIGURG SIGUSR1 SIGUSR2 SIGWINCH
    """.split()
)
_GLOBAL_PATTERN = re.compile(
    r"(PRI|SCN)[diouxX](\d+|LEAST\d+|FAST\d+|MAX|PTR)|[SU]int\d+|SNANF\d+X?|CMPLX\w*|[a-z0-9_]+_t"
    r"|(SDL|WEFTP?)_.*|(atomic|cnd|mtx|thrd|tss|pthread)_[a-z_]+"
    # Only a prefix with capitals reaches the generator's tables.
    r"|Schema_(Root|Modules|Stores|Systems|Prefabs).*"
    r"|.*[A-Z].*_(Defaults|Type|Fields|Names|Items|Nodes|Entries|Value\d+)"
)

# A prefix with capitals could make any macro's name. A constant is refused only the known ones.
_LIKE_A_MACRO = re.compile(r"[A-Z0-9]+_[A-Z0-9_]+")
_KNOWN_MACRO = re.compile(
    r"M_(E|LOG2E|LOG10E|LN2|LN10|PI|PI_[24]|[12]_PI|2_SQRTPI|SQRT2|SQRT1_2)"
    r"|(FLT|DBL|LDBL|FP|FE|LC|MATH)_.*|HUGE_VAL.*|SEEK_(SET|CUR|END)|EXIT_(SUCCESS|FAILURE)"
    r"|(U?INT(|\d+|MAX|PTR|_(LEAST|FAST)\d+)|[SUW]?CHAR|U?SHRT|U?L?LONG|S?SIZE|PTRDIFF|WINT"
    r"|SIG_ATOMIC)_(MIN|MAX|WIDTH|BIT|C)|(RAND|PATH|NAME|LINE|FILENAME|FOPEN|TMP|MB_LEN|MB_CUR)_MAX"
    r"|MAX_(PATH|INPUT|CANON)|CLOCKS_PER_SEC|TIME_UTC|DECIMAL_DIG|(BIG|LITTLE|PDP)_ENDIAN"
    r"|BYTE_ORDER|FD_SETSIZE"
)

# The generated NAME.h is on the include path, and would hide a system header of that name.
HEADERS = frozenset(
    """
    alloca asm assert bits complex cpuid ctype dirent dlfcn endian errno fcntl features fenv float
    gnu immintrin intrin inttypes iso646 libintl limits linux locale malloc math memory pthread
    sched setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib stdnoreturn
    string strings sys syscall tgmath threads time uchar unistd wchar wctype weft windows
    """.split()
)


def is_taken(name: str, constant: bool = False) -> bool:
    if (_KNOWN_MACRO if constant else _LIKE_A_MACRO).fullmatch(name):
        return True
    return name in _GLOBALS or name in UNUSABLE_MEMBERS or bool(_GLOBAL_PATTERN.fullmatch(name))

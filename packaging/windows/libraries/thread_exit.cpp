// As in core/base/system/system_windows.cpp: MinGW would run a thread's destructors on freed memory.
extern "C" int __cxa_thread_atexit(void (*)(void *), void *, void *)
{
    return 0;
}

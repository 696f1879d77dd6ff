// Native libraries and worlds. A call on one that is disposed throws, and one is never freed under a running call.
using System;
using System.Runtime.InteropServices;

namespace Beckon;

internal sealed class LibraryHandle : SafeHandle
{
    public LibraryHandle() : base(IntPtr.Zero, true) { }

    public override bool IsInvalid => handle == IntPtr.Zero;

    protected override bool ReleaseHandle()
    {
        Native.bk_library_destroy(handle);
        return true;
    }
}

internal sealed class WorldHandle : SafeHandle
{
    public WorldHandle() : base(IntPtr.Zero, true) { }

    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <summary>Or zero. It ends with the world.</summary>
    public IntPtr Listener { get; set; }

    public void StopListening()
    {
        Native.bk_listener_destroy(Listener, handle);
        Listener = IntPtr.Zero;
    }

    protected override bool ReleaseHandle()
    {
        StopListening();
        Native.bk_world_destroy(handle);
        return true;
    }
}

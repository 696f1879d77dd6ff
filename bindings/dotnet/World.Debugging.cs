// The flight recorder, and the link by which Beckon's editor attaches.
using System;
using System.Diagnostics;

namespace Beckon;

public sealed unsafe partial class World
{
    /// <summary>An attached editor has changed the packages, and the world has reloaded as by Reload.</summary>
    public event Action ReloadedByEditor;

    /// <summary>An attached editor has paused the world: steps do nothing, and the game's own walkers should wait.</summary>
    public bool IsPaused => Native.bk_world_is_paused(Handle) != 0 && !IsMidTick;

    /// <summary>The port, the token and the latest news; null unless the world listens.</summary>
    public ListenerInfo? Listener
    {
        get
        {
            BkListenerInfo raw;
            Result result = Native.bk_listener_info(Handle.Listener, &raw, (nuint)sizeof(BkListenerInfo));
            return result == Result.Ok ? Keep(ListenerInfo.FromNative(raw)) : null;
        }
    }

    /// <summary>Calls StartRecorder and Listen. The compiler leaves the call out of a game built without DEBUG.</summary>
    [Conditional("DEBUG")]
    public void StartDebugging(string name = null)
    {
        StartRecorder();
        Listen(new ListenerOptions { Name = name ?? AppDomain.CurrentDomain.FriendlyName });
    }

    /// <summary>Lets this user's editor attach, in any build. Pass and Step serve it.</summary>
    public void Listen(ListenerOptions options = default)
    {
        Texts.Room room;
        using var texts = new Texts(&room);
        BkListenerDef def = options.ToNative(texts);
        StopListening();
        Result result = Native.bk_listener_create(&def, out IntPtr listener);
        Handle.Listener = listener;
        if (result == Result.Ok)
            return;
        string why = Listener?.News;
        StopListening();
        throw new BeckonException(result, why ?? Texts.Read(Native.bk_result_text(result)));
    }

    /// <summary>Drops the editor, if one is attached, and ends its pause.</summary>
    public void StopListening()
    {
        _ = Native.bk_world_is_paused(Handle); // throws once the world is disposed
        Handle.StopListening();
    }

    /// <summary>Carries out the editor's commands, and sends it what has happened. A game that calls neither Pass nor
    /// Step in a frame calls this.</summary>
    public void ServeEditor()
    {
        if (Handle.Listener == IntPtr.Zero)
            return;
        bool hasReloaded = Native.bk_listener_poll(Handle.Listener, Handle) != 0;
        distances?.ThrowWhatItCaught();
        if (hasReloaded)
            ReloadedByEditor?.Invoke();
    }

    /// <summary>What the flight recorder holds: the content of a .beckon-run file. It works on a stopped world too.</summary>
    public byte[] SaveRecording()
    {
        nuint size;
        Check(Native.bk_world_save_recording(Handle, null, 0, &size));
        var bytes = new byte[size];
        fixed (byte* first = bytes)
            Check(Native.bk_world_save_recording(Handle, first, size, &size));
        return bytes;
    }

    /// <summary>Takes what waits in the stream that StartStream began, and says how many bytes that filled.</summary>
    public int ReadStream(Span<byte> bytes)
    {
        nuint size;
        fixed (byte* first = bytes)
            Check(Native.bk_world_read_stream(Handle, first, (nuint)bytes.Length, &size));
        return (int)size;
    }

    /// <summary>Carries out an editor's commands, for a game that has a transport of its own in place of Listen.</summary>
    public void Obey(ReadOnlySpan<byte> commands)
    {
        int reloads = Info().Reloads;
        fixed (byte* first = &First(commands))
            Check(Native.bk_world_obey(Handle, first, (nuint)commands.Length));
        if (Info().Reloads != reloads)
            ReloadedByEditor?.Invoke();
    }
}

// The parts of a library that follow no pattern of the header's.
using System;

namespace Beckon;

/// <summary>Add packages, then link. After that it never changes, and serves any number of threads.</summary>
public sealed unsafe partial class Library : IDisposable
{
    public Library() : this(Native.bk_library_create(null)) { }

    internal Library(LibraryHandle handle)
    {
        Handle = handle;
        if (Handle.IsInvalid)
            BeckonException.Check(Result.Memory);
    }

    public static string Version => Texts.Read(Native.bk_version());

    internal LibraryHandle Handle { get; }

    /// <summary>A linked library of packages or source folders, each after those that it requires.</summary>
    public static Library Open(params string[] paths)
    {
        var library = new Library();
        try
        {
            foreach (string path in paths)
                library.AddFile(path);
            library.Link();
            return library;
        }
        catch
        {
            library.Dispose();
            throw;
        }
    }

    /// <summary>Worlds that use the library go on working.</summary>
    public void Dispose() => Handle.Dispose();

    /// <summary>For a package inside the game's own archive. The name is for diagnostics.</summary>
    public void AddBytes(string name, byte[] bytes)
    {
        Texts.Room room;
        using var texts = new Texts(&room);
        fixed (byte* first = bytes)
            Check(Native.bk_library_add_memory(Handle, texts.Add(name), first, (nuint)(bytes?.Length ?? 0)));
    }

    /// <summary>Reads an object's or agent's asset.</summary>
    public Asset Asset(string definition, string id)
    {
        Texts.Room room;
        using var texts = new Texts(&room);
        BkAsset raw;
        CheckRead(Native.bk_library_asset(Handle, texts.Add(definition), texts.Add(id), &raw, (nuint)sizeof(BkAsset)), id);
        Asset asset = Beckon.Asset.FromNative(raw);
        asset.Bytes = raw.bytes == null ? null : new ReadOnlySpan<byte>(raw.bytes, checked((int)raw.size)).ToArray();
        return Keep(asset);
    }

    private static void CheckRead(Result result, string name) => BeckonException.Check(result, name);

    // The collector must not free the library while its text is being copied.
    private T Keep<T>(T copy)
    {
        GC.KeepAlive(this);
        return copy;
    }

    private void Check(Result result)
    {
        if (result is Result.Content or Result.File)
            throw new BeckonException(result, string.Join("\n", Diagnostics().FindAll(each => each.IsError)));
        BeckonException.Check(result);
    }
}

// Text between .NET and C, with no garbage either way.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Beckon;

/// <summary>The texts of one call, as UTF-8: on the stack while they fit there.</summary>
internal readonly unsafe ref struct Texts
{
    private const int RoomSize = 240, MostRemembered = 1 << 16, LongestRemembered = 200;

    // By address, so that a name which comes every frame is decoded once. A world may reuse an address for other text.
    [ThreadStatic] private static Dictionary<long, Remembered> remembered;

    private readonly Room* room;

    public Texts(Room* room)
    {
        this.room = room;
        room->Used = 0;
        room->Overflow = null;
    }

    public byte* Add(string text)
    {
        if (text == null)
            return null;
        if (text.Contains('\0'))
            throw new BeckonException(Result.Argument, "Text cannot hold a null character.");
        int length = Encoding.UTF8.GetByteCount(text);
        byte* bytes = Take(length + 1);
        Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, length));
        bytes[length] = 0;
        return bytes;
    }

    public void Dispose()
    {
        for (void** block = room->Overflow, next; block != null; block = next)
        {
            next = (void**)*block;
            Marshal.FreeHGlobal((IntPtr)block);
        }
    }

    public static string Read(byte* text) => text == null ? null : Decode(text);

    private static string Decode(byte* text)
    {
        int length = 0;
        while (text[length] != 0)
            length++;
        var bytes = new ReadOnlySpan<byte>(text, length);
        if (length > LongestRemembered)
            return Encoding.UTF8.GetString(bytes);
        Dictionary<long, Remembered> all = remembered ??= new Dictionary<long, Remembered>();
        if (all.TryGetValue((long)text, out Remembered known) && bytes.SequenceEqual(known.Bytes))
            return known.Text;
        if (all.Count == MostRemembered)
            all.Clear();
        return (all[(long)text] = new Remembered { Bytes = bytes.ToArray(), Text = Encoding.UTF8.GetString(bytes) }).Text;
    }

    private byte* Take(int size)
    {
        if (size <= RoomSize - room->Used)
        {
            room->Used += size;
            return room->Bytes + room->Used - size;
        }
        var block = (void**)Marshal.AllocHGlobal(sizeof(void*) + size);
        *block = room->Overflow;
        room->Overflow = block;
        return (byte*)(block + 1);
    }

    internal struct Room
    {
        public void** Overflow;
        public int Used;
        public fixed byte Bytes[RoomSize];
    }

    private struct Remembered
    {
        public byte[] Bytes;
        public string Text;
    }
}

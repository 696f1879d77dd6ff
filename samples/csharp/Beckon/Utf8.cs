// Text between .NET and C.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Beckon
{
    internal static class Utf8
    {
        public static byte[] Encode(string text)
        {
            if (text == null)
                return null;
            if (text.IndexOf('\0') >= 0)
                throw new BeckonException(Result.Argument, "Text cannot hold a null character.");
            var bytes = new byte[Encoding.UTF8.GetByteCount(text) + 1];
            Encoding.UTF8.GetBytes(text, 0, text.Length, bytes, 0);
            return bytes;
        }

        public static string Decode(IntPtr text)
        {
            if (text == IntPtr.Zero)
                return null;
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0)
                length++;
            return Encoding.UTF8.GetString(Copy(text, length));
        }

        public static byte[] Copy(IntPtr source, int length)
        {
            var bytes = new byte[length];
            if (length > 0)
                Marshal.Copy(source, bytes, 0, length);
            return bytes;
        }
    }

    /// <summary>Holds text still while a struct that points to it is with C.</summary>
    internal sealed class PinnedTexts : IDisposable
    {
        private readonly List<GCHandle> pins = new List<GCHandle>();

        public IntPtr Add(string text)
        {
            if (text == null)
                return IntPtr.Zero;
            GCHandle pin = GCHandle.Alloc(Utf8.Encode(text), GCHandleType.Pinned);
            pins.Add(pin);
            return pin.AddrOfPinnedObject();
        }

        public void Dispose()
        {
            foreach (GCHandle pin in pins)
                pin.Free();
            pins.Clear();
        }
    }

    /// <summary>Decodes each of a world's ids once, so that its events and tasks make no garbage for them.</summary>
    internal sealed class IdCache
    {
        private readonly Dictionary<long, string> ids = new Dictionary<long, string>();

        public string this[IntPtr id]
        {
            get
            {
                lock (ids)
                {
                    string text;
                    if (!ids.TryGetValue(id.ToInt64(), out text))
                        ids[id.ToInt64()] = text = Utf8.Decode(id);
                    return text;
                }
            }
        }

        public void Clear()
        {
            lock (ids)
                ids.Clear();
        }
    }
}

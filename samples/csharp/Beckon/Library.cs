// Packages, linked: BkLibrary.
using System;
using System.Collections.Generic;

namespace Beckon
{
    /// <summary>Add packages, then link. After that it never changes, and serves any number of threads.</summary>
    public sealed class Library : IDisposable
    {
        internal readonly LibraryHandle Handle = Native.bk_library_create(IntPtr.Zero);

        public Library()
        {
            if (Handle.IsInvalid)
                BeckonException.Check(Result.Memory);
        }

        public static string Version => Utf8.Decode(Native.bk_version());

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

        public void AddFile(string path) => Check(Native.bk_library_add_file(Handle, Utf8.Encode(path)));

        /// <summary>For a package inside the game's own archive. The name is for diagnostics.</summary>
        public void AddBytes(string name, byte[] bytes) =>
            Check(Native.bk_library_add_memory(Handle, Utf8.Encode(name), bytes, (UIntPtr)(bytes?.Length ?? 0)));

        public void Link() => Check(Native.bk_library_link(Handle));

        public List<Diagnostic> Diagnostics()
        {
            var all = new List<Diagnostic>();
            BkDiagnostic next;
            while (Native.bk_library_diagnostic(Handle, (uint)all.Count, out next, SizeOf<BkDiagnostic>.Bytes) != 0)
                all.Add(new Diagnostic
                {
                    File = Utf8.Decode(next.file), Code = Utf8.Decode(next.code), Message = Utf8.Decode(next.message),
                    Line = (int)next.line, IsError = next.is_error != 0,
                });
            return all;
        }

        /// <summary>Of "package", "object", "agent", "need", "reason", "item", "action" or "scene".</summary>
        public List<Definition> Definitions(string kind)
        {
            var all = new List<Definition>();
            byte[] word = Utf8.Encode(kind);
            UIntPtr size = SizeOf<BkDefinitionInfo>.Bytes;
            BkDefinitionInfo next;
            while (Native.bk_library_definition(Handle, word, (uint)all.Count, out next, size) != 0)
                all.Add(new Definition
                {
                    Id = Utf8.Decode(next.id), Name = Utf8.Decode(next.name), Package = Utf8.Decode(next.package),
                });
            return all;
        }

        /// <summary>A definition's name, else its id; null if there is no such definition.</summary>
        public string Name(string kind, string id) =>
            Keep(Utf8.Decode(Native.bk_library_name(Handle, Utf8.Encode(kind), Utf8.Encode(id))));

        /// <summary>An object's text in the nearest language that it has, or null.</summary>
        public string Text(string definition, string key, string language = null) => Keep(Utf8.Decode(
            Native.bk_library_text(Handle, Utf8.Encode(definition), Utf8.Encode(key), Utf8.Encode(language))));

        public Asset Asset(string definition, string id)
        {
            BkAsset asset;
            BeckonException.Check(Native.bk_library_asset(
                Handle, Utf8.Encode(definition), Utf8.Encode(id), out asset, SizeOf<BkAsset>.Bytes));
            return Keep(new Asset
            {
                Kind = Utf8.Decode(asset.kind), File = Utf8.Decode(asset.file), Uri = Utf8.Decode(asset.uri),
                Bytes = asset.bytes == IntPtr.Zero ? null : Utf8.Copy(asset.bytes, (int)asset.size),
            });
        }

        // The collector must not free the library while its text is being copied.
        private T Keep<T>(T copy)
        {
            GC.KeepAlive(this);
            return copy;
        }

        private void Check(Result result)
        {
            if (result == Result.Content || result == Result.File)
                throw new BeckonException(result, string.Join("\n", Diagnostics().FindAll(each => each.IsError)));
            BeckonException.Check(result);
        }
    }
}

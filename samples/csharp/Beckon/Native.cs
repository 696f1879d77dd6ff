// beckon.h, name for name. A test holds each struct and function here to the header.
using System;
using System.Runtime.InteropServices;

namespace Beckon
{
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

        protected override bool ReleaseHandle()
        {
            Native.bk_world_destroy(handle);
            return true;
        }
    }

    // Fields are filled by the library, which the compiler cannot see.
#pragma warning disable 649
    internal struct BkValue
    {
        public ValueKind type;
        public int flag;
        public double number;
        public ObjectId @object;
        public IntPtr text;
    }

    internal struct BkDiagnostic
    {
        public IntPtr file, code, message;
        public uint line;
        public int is_error;
    }

    internal struct BkDefinitionInfo
    {
        public IntPtr id, name, package;
    }

    internal struct BkAsset
    {
        public IntPtr kind, file, uri, bytes;
        public ulong size;
    }

    internal struct BkWorldDef
    {
        public uint size;
        public TaskKind host_tasks;
        public IntPtr scene;
        public ulong seed;
        public uint ticks_per_minute, decisions_per_tick;
        public IntPtr distance, user;
    }

    internal struct BkWorldInfo
    {
        public ulong tick;
        public double minutes;
        public uint ticks_per_minute, object_count, map_width, map_height;
        public IntPtr tiles;
    }

    internal struct BkEvent
    {
        public ulong tick;
        public EventKind kind;
        public int priority;
        public ObjectId agent, @object;
        public ulong agent_key, object_key;
        public IntPtr interaction, reason, text;
    }

    internal struct BkArea
    {
        public IntPtr name;
        public Vector from, to;
    }

    internal struct BkTask
    {
        public Token token;
        public TaskKind kind;
        public Phase phase;
        public ObjectId agent, target;
        public ulong agent_key, target_key;
        public Vector point, facing;
        public double radius, minutes;
        public IntPtr name;
    }

    internal struct BkPlacement
    {
        public uint size, reserved;
        public IntPtr definition, name, group;
        public ulong user_key;
        public Vector position, facing;
    }

    internal struct BkObjectInfo
    {
        public IntPtr definition, name;
        public ulong user_key;
        public Vector position, facing;
        public double width, depth, speed;
        public ObjectId owner, mounted_on, engaged_with;
        public IntPtr interaction, reason;
        public uint claims, users;
        public int is_agent, is_physical, is_solid, is_enabled, is_autonomous;
        public uint queued;
    }

    internal struct BkProperty
    {
        public IntPtr name, label;
        public ObjectId @object;
        public BkValue value;
        public double min, max;
    }

    internal struct BkRequest
    {
        public uint size;
        public int urgency;
        public IntPtr reason;
        public ObjectId @object;
        public IntPtr interaction, items;
        public uint count;
        public int resume;
        public ObjectId target;
        public IntPtr category;
    }

    internal struct BkOption
    {
        public ObjectId @object;
        public IntPtr interaction, why;
        public ObjectId holder;
        public Vector point;
        public double distance, score;
        public int priority;
        public uint reserved;
    }
#pragma warning restore 649

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    internal delegate void BkDistanceFunction(
        IntPtr user, ObjectId agent, ref Vector origin, IntPtr points, uint count, double cutoff, IntPtr distances);

    internal static class SizeOf<T> where T : struct
    {
        public static readonly UIntPtr Bytes = (UIntPtr)Marshal.SizeOf(typeof(T));
    }

    // Text goes in as UTF-8 bytes, since .NET Standard 2.0 cannot marshal a string so.
    internal static class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string Dll = "__Internal";
#else
        private const string Dll = "beckon";
#endif
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern IntPtr bk_version();

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern IntPtr bk_result_text(Result result);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern IntPtr bk_event_name(EventKind kind);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern LibraryHandle bk_library_create(IntPtr allocator);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern void bk_library_destroy(IntPtr library);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_library_add_file(LibraryHandle library, byte[] path);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_library_add_memory(
            LibraryHandle library, byte[] name, byte[] bytes, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_library_link(LibraryHandle library);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern int bk_library_diagnostic(
            LibraryHandle library, uint index, out BkDiagnostic diagnostic, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern int bk_library_definition(
            LibraryHandle library, byte[] kind, uint index, out BkDefinitionInfo info, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern IntPtr bk_library_name(LibraryHandle library, byte[] kind, byte[] id);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern IntPtr bk_library_text(
            LibraryHandle library, byte[] definition, byte[] key, byte[] language);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_library_asset(
            LibraryHandle library, byte[] definition, byte[] id, out BkAsset asset, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern void bk_world_def_init(out BkWorldDef def, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_world_create(LibraryHandle library, ref BkWorldDef def, out WorldHandle world);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern void bk_world_destroy(IntPtr world);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern IntPtr bk_world_error(WorldHandle world);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_world_step(WorldHandle world, uint ticks);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern int bk_world_next_event(WorldHandle world, out BkEvent next, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_world_info(WorldHandle world, out BkWorldInfo info, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_world_hash(WorldHandle world, out ulong hash);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_world_objects(
            WorldHandle world, [Out] ObjectId[] objects, uint capacity, out uint count);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_world_find(WorldHandle world, byte[] name, out ObjectId id);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_world_get(WorldHandle world, byte[] name, out BkValue value);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_world_set(WorldHandle world, byte[] name, ref BkValue value);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_world_set_area(WorldHandle world, byte[] area, Vector[] from, Vector[] to);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern int bk_world_area(WorldHandle world, uint index, out BkArea area, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_world_save(
            WorldHandle world, [Out] byte[] bytes, UIntPtr capacity, out UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_world_load(WorldHandle world, byte[] bytes, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_world_reload(WorldHandle world, LibraryHandle library);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern int bk_world_next_task(WorldHandle world, out BkTask task, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_task_parameter(WorldHandle world, Token token, byte[] name, out BkValue value);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_task_finish(WorldHandle world, Token token, Outcome outcome, BkValue[] value);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern void bk_placement_init(out BkPlacement placement, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_object_create(WorldHandle world, ref BkPlacement placement, out ObjectId id);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_object_destroy(WorldHandle world, ObjectId id);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_object_info(WorldHandle world, ObjectId id, out BkObjectInfo info, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_objects_move(WorldHandle world, Move[] moves, uint count);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_object_set_user_key(WorldHandle world, ObjectId id, ulong key);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_object_set_enabled(WorldHandle world, ObjectId id, int enabled);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_object_get(WorldHandle world, ObjectId id, byte[] name, out BkValue value);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_object_set(WorldHandle world, ObjectId id, byte[] name, ref BkValue value);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern int bk_object_property(
            WorldHandle world, ObjectId id, PropertyKind kind, uint index, out BkProperty property, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_object_set_tag(WorldHandle world, ObjectId id, byte[] tag, int present);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_object_set_stock(WorldHandle world, ObjectId id, byte[] item, uint count);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_object_set_owner(WorldHandle world, ObjectId id, ObjectId owner);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern void bk_request_init(out BkRequest request, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_agent_order(WorldHandle world, ObjectId agent, ref BkRequest request);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_agent_cancel(WorldHandle world, ObjectId agent, byte[] category);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_agent_abort(WorldHandle world, ObjectId agent);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_agent_set_autonomous(WorldHandle world, ObjectId agent, int autonomous);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_agent_set_area(WorldHandle world, ObjectId agent, byte[] area, int responsible);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_agent_prefer(
            WorldHandle world, ObjectId agent, byte[] reason, byte[] label, ObjectId id, int priority);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_agent_menu(
            WorldHandle world, ObjectId agent, ObjectId id, [Out] BkOption[] options, UIntPtr size, uint capacity,
            out uint count);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_agent_explain(
            WorldHandle world, ObjectId agent, ref BkRequest request, [Out] BkOption[] options, UIntPtr size,
            uint capacity, out uint count);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_agent_find(
            WorldHandle world, ObjectId agent, ref BkRequest request, out BkOption option, UIntPtr size);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_agent_claim(WorldHandle world, ObjectId agent, ObjectId id, byte[] interaction);

        [DllImport(Dll, CallingConvention = Cdecl)]
        public static extern Result bk_agent_release(WorldHandle world, ObjectId agent, ObjectId id);
    }
}

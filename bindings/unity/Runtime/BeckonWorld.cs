using System;
using System.Collections.Generic;
using UnityEngine;

namespace Beckon.Unity
{
    /// <summary>Steps a world in game time, and keeps the scene's BeckonObjects and BeckonAgents in step with it.</summary>
    [DefaultExecutionOrder(-100), DisallowMultipleComponent, AddComponentMenu("Beckon/World")]
    public sealed class BeckonWorld : MonoBehaviour
    {
        [Tooltip("Each after those that it requires.")]
        public BeckonPackage[] packages = Array.Empty<BeckonPackage>();

        [Tooltip("The package's scene to start from. With none, the world holds only this Unity scene's objects.")]
        public string scene = "";

        [Tooltip("For what a package's scene or a graph creates: each is found by its definition.")]
        public BeckonObject[] prefabs = Array.Empty<BeckonObject>();

        [Min(0)] public float minutesPerSecond = 1;
        [Min(0.001f)] public float metresPerUnit = 1;

        [Min(0), Tooltip("About how long a frame works on the world. A longer tick goes on in the next. 0 is no limit.")]
        public float millisecondsPerFrame = 5;

        [Tooltip("The ground is X and Y, as in a 2D game, in place of X and Z.")]
        public bool is2D;

        [Tooltip("Agents walk by their NavMeshAgents, in place of Beckon's own walking.")]
        public bool useNavMesh;

        [Tooltip("The game does the packages' actions: it handles ActionAnnounced, and finishes each task.")]
        public bool doActions;

        [Tooltip("Lets Beckon's editor attach, and keeps the last minutes for World.SaveRecording. Only in the editor and in development builds.")]
        public bool debug;

        [Tooltip("Does so in release builds too.")]
        public bool debugInRelease;

        private readonly Dictionary<ObjectId, BeckonObject> members = new Dictionary<ObjectId, BeckonObject>();
        private readonly List<BeckonObject> listed = new List<BeckonObject>();
        private ObjectId[] ids = Array.Empty<ObjectId>();
        private Vector[] positions = Array.Empty<Vector>(), facings = Array.Empty<Vector>();
        private World world;

        public event Action<WorldEvent> Happened;
        public event Action<AgentTask> ActionAnnounced;

        /// <summary>The world that woke last. An object that has none among its parents joins this one.</summary>
        public static BeckonWorld Current { get; private set; }

        /// <summary>The whole API. Throws if the packages have errors.</summary>
        public World World => world ??= Open();

        /// <summary>The component that stands for an object, or null.</summary>
        public BeckonObject Find(ObjectId id) => members.TryGetValue(id, out BeckonObject member) ? member : null;

        /// <summary>Loads what World.Save gave, and makes the scene match it.</summary>
        public void Load(byte[] save)
        {
            World.Load(save);
            Match();
        }

        /// <summary>Moves on to the packages as they are now.</summary>
        public void Reload()
        {
            using Library library = Link();
            World.Reload(library);
            Match();
        }

        public Vector ToBeckon(Vector3 point)
        {
            point /= metresPerUnit;
            return is2D ? new Vector(point.x, -point.y, -point.z) : new Vector(point.x, -point.z, point.y);
        }

        public Vector3 ToUnity(Vector point) => metresPerUnit * (is2D
            ? new Vector3((float)point.X, (float)-point.Y, (float)-point.Z)
            : new Vector3((float)point.X, (float)point.Z, (float)-point.Y));

        internal void Join(BeckonObject member, ObjectId id)
        {
            member.Id = id;
            members[id] = member;
        }

        internal void Leave(BeckonObject member)
        {
            if (members.Remove(member.Id) && world != null && world.Exists(member.Id))
                world.Destroy(member.Id);
            member.Id = ObjectId.None;
        }

        private void Awake() => Current = this;

        private void OnDestroy()
        {
            world?.Dispose();
            members.Clear();
        }

        private void Update()
        {
            World.MillisecondsPerFrame = millisecondsPerFrame;
            World.Pass(Time.deltaTime * minutesPerSecond);
            bool hasReported = !World.IsMidTick; // a report would finish the tick at once
            if (hasReported)
                Report();
            while (World.NextTick())
            {
                Dispatch();
                if (!hasReported)
                    Report();
                hasReported = true;
            }
            if (!hasReported)
                return;
            List();
            World.Positions(ids.AsSpan(0, listed.Count), positions, facings, World.Fraction);
            for (int i = 0; i < listed.Count; i++)
                listed[i].Show(positions[i], facings[i]);
        }

        private void Report()
        {
            List();
            foreach (BeckonObject member in listed)
                member.Report();
        }

        private void List()
        {
            Dispatch(); // scripts may have destroyed objects through the API
            if (ids.Length < members.Count)
            {
                ids = new ObjectId[2 * members.Count];
                positions = new Vector[ids.Length];
                facings = new Vector[ids.Length];
            }
            listed.Clear();
            foreach (BeckonObject member in members.Values)
            {
                ids[listed.Count] = member.Id;
                listed.Add(member);
            }
        }

        private void Dispatch()
        {
            while (World.NextEvent(out WorldEvent next))
            {
                if (next.Kind == EventKind.Created)
                    Spawn(next.Object, next.Text);
                if (next.Kind == EventKind.Error)
                    Debug.LogWarning(next.Text, this);
                Happened?.Invoke(next);
                Find(next.Agent)?.Tell(next);
                if (next.Object != next.Agent)
                    Find(next.Object)?.Tell(next);
                if (next.Kind == EventKind.Destroyed && members.Remove(next.Object, out BeckonObject gone))
                    Discard(gone);
            }
            while (World.NextTask(out AgentTask task))
            {
                if (task.Kind == TaskKind.Act)
                    ActionAnnounced?.Invoke(task);
                else if (Find(task.Agent) is BeckonAgent agent)
                    agent.Walk(task);
                else if (task.Phase != Phase.Cancelled)
                    World.FinishTask(task.Token); // one without a body is there at once
            }
        }

        private void Spawn(ObjectId id, string definition)
        {
            if (members.ContainsKey(id) || !World.Exists(id))
                return;
            foreach (BeckonObject prefab in prefabs)
                if (prefab.definition == definition)
                {
                    Instantiate(prefab, transform).Adopt(this, id);
                    return;
                }
        }

        private void Match()
        {
            var former = new List<BeckonObject>(members.Values);
            members.Clear();
            foreach (BeckonObject member in former)
            {
                ObjectId id = member.placedName.Length > 0 ? World.Find(member.placedName) : member.Id;
                if (World.Exists(id) && !members.ContainsKey(id) && World.Info(id).Definition == member.definition)
                    member.Adopt(this, id);
                else
                    Discard(member);
            }
            foreach (ObjectId id in World.Objects())
                Spawn(id, World.Info(id).Definition);
        }

        private static void Discard(BeckonObject member)
        {
            member.Id = ObjectId.None;
            Destroy(member.gameObject);
        }

        private World Open()
        {
            enabled = false; // so that an error is reported once
            using Library library = Link();
            var opened = new World(library, new WorldOptions
            {
                Scene = scene.Length > 0 ? scene : null,
                HostTasks = (useNavMesh ? TaskKind.Walk : 0) | (doActions ? TaskKind.Act : 0),
            });
            enabled = true;
            if (debug && (Debug.isDebugBuild || debugInRelease))
                StartDebugging(opened);
            return opened;
        }

        private void StartDebugging(World opened)
        {
            opened.ReloadedByEditor += Match;
            try
            {
                opened.StartRecorder();
                opened.Listen(new ListenerOptions { Name = Application.productName });
            }
            catch (BeckonException failure)
            {
                Debug.LogWarning(failure.Message, this);
            }
        }

        private Library Link()
        {
            var library = new Library();
            foreach (BeckonPackage package in packages)
                library.AddBytes(package.name, package.bytes);
            library.Link();
            return library;
        }
    }
}

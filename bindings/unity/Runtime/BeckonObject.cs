using System;
using UnityEngine;

namespace Beckon.Unity
{
    /// <summary>Makes its GameObject an object of the world, from its Start until it is destroyed.</summary>
    [DisallowMultipleComponent, AddComponentMenu("Beckon/Object")]
    public class BeckonObject : MonoBehaviour
    {
        [Tooltip("The id of an object or agent in the packages.")]
        public string definition = "";

        [Tooltip("Optional, and unique. By it, the component finds its object in a package's scene or a loaded save.")]
        public string placedName = "";

        private Vector3 shownAt, shownFacing;

        /// <summary>The events that name it.</summary>
        public event Action<WorldEvent> Happened;

        public BeckonWorld Home { get; private set; }

        /// <summary>None before Start.</summary>
        public ObjectId Id { get; internal set; }

        /// <summary>A need or an attribute.</summary>
        public Value this[string member]
        {
            get => Home.World.Get(Id, member);
            set => Home.World.Set(Id, member, value);
        }

        private Vector3 Facing => Home.is2D ? -transform.up : transform.forward;

        internal virtual void Adopt(BeckonWorld home, ObjectId id)
        {
            Home = home;
            home.Join(this, id);
            ObjectInfo info = home.World.Info(id);
            Show(info.Position, info.Facing);
        }

        internal void Tell(in WorldEvent next) => Happened?.Invoke(next);

        /// <summary>Tells the world if the game has moved or turned it.</summary>
        internal virtual void Report()
        {
            if (transform.position == shownAt && Facing == shownFacing)
                return;
            Span<Move> move = stackalloc Move[1];
            move[0] = new Move { Object = Id, Position = Home.ToBeckon(transform.position), Facing = Home.ToBeckon(Facing) };
            Home.World.Move(move);
        }

        internal virtual void Show(Vector position, Vector facing)
        {
            Vector3 at = Home.ToUnity(position), toward = Home.ToUnity(facing).normalized;
            if (transform.position != at)
                transform.position = at;
            if (Facing != toward && !(Home.is2D && this is BeckonAgent)) // a sprite of a person stays upright
                transform.rotation = Home.is2D ? Quaternion.LookRotation(Vector3.forward, -toward) : Quaternion.LookRotation(toward);
            shownAt = transform.position;
            shownFacing = Facing;
        }

        protected virtual void Start()
        {
            if (Id != ObjectId.None)
                return;
            BeckonWorld home = GetComponentInParent<BeckonWorld>();
            Home = home != null ? home : BeckonWorld.Current;
            if (Home == null)
                throw new InvalidOperationException($"{name} needs a BeckonWorld in the scene.");
            ObjectId id = placedName.Length > 0 ? Home.World.Find(placedName) : ObjectId.None;
            if (id == ObjectId.None || Home.Find(id) != null)
                id = Home.World.Create(
                    definition, Home.ToBeckon(transform.position), Home.ToBeckon(Facing), placedName.Length > 0 ? placedName : null);
            Adopt(Home, id);
        }

        protected virtual void OnDestroy()
        {
            if (Home != null)
                Home.Leave(this);
        }
    }
}

// As much of Unity as the components use, since Unity itself cannot run in CI. It shows that their logic works, given
// that Unity behaves as its manual says.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace UnityEngine
{
    public struct Vector3 : IEquatable<Vector3>
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);

        public static Vector3 forward => new(0, 0, 1);
        public float magnitude => MathF.Sqrt(x * x + y * y + z * z);
        public Vector3 normalized => this / magnitude;

        public static Vector3 operator -(Vector3 a) => -1 * a;
        public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator *(float k, Vector3 a) => new(k * a.x, k * a.y, k * a.z);
        public static Vector3 operator /(Vector3 a, float k) => 1 / k * a;
        public static bool operator ==(Vector3 a, Vector3 b) => (a - b).magnitude < 1e-5;
        public static bool operator !=(Vector3 a, Vector3 b) => !(a == b);
        public bool Equals(Vector3 other) => this == other;
        public override bool Equals(object other) => other is Vector3 vector && this == vector;
        public override int GetHashCode() => 0;
        public override string ToString() => $"({x}, {y}, {z})";
    }

    public struct Quaternion
    {
        internal Vector3 Forward, Up;

        public static Quaternion LookRotation(Vector3 forward) => LookRotation(forward, new Vector3(0, 1, 0));
        public static Quaternion LookRotation(Vector3 forward, Vector3 up) => new() { Forward = forward, Up = up };
    }

    public class Object
    {
        public string name = "";

        public static void Destroy(GameObject gone) => gone.IsDoomed = true;

        public static T Instantiate<T>(T original, Transform parent) where T : Component
        {
            var copy = (Component)original.MemberwiseClone();
            return (T)new GameObject().Attach(copy);
        }
    }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : new() => new();
    }

    public sealed class Transform
    {
        public Vector3 position;
        public Quaternion rotation = Quaternion.LookRotation(Vector3.forward);

        public Vector3 forward => rotation.Forward;
        public Vector3 up => rotation.Up;
    }

    public sealed class GameObject : Object
    {
        public static readonly List<Component> Scene = new();
        public readonly Transform transform = new();
        internal bool IsDoomed;

        public T Attach<T>(T component) where T : Component
        {
            component.gameObject = this;
            Scene.Add(component);
            component.Send("Awake");
            return component;
        }

        public static void PlayFrame()
        {
            foreach (Component component in Scene.Where(each => !each.HasStarted).ToList())
            {
                component.HasStarted = true;
                component.Send("Start");
            }
            Scene.ToList().ForEach(each => each.Send("Update"));
            Scene.FindAll(each => each.gameObject.IsDoomed).ForEach(each => each.Send("OnDestroy"));
            Scene.RemoveAll(each => each.gameObject.IsDoomed);
        }
    }

    public class Component : Object
    {
        public GameObject gameObject;
        public bool enabled = true;
        internal bool HasStarted;

        public Transform transform => gameObject.transform;

        public T GetComponent<T>() => GameObject.Scene.Where(each => each.gameObject == gameObject).OfType<T>().FirstOrDefault();
        public T GetComponentInChildren<T>() => GetComponent<T>();
        public T GetComponentInParent<T>() => GetComponent<T>();

        internal void Send(string message) =>
            GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)?.Invoke(this, null);
    }

    public class MonoBehaviour : Component { }

    public sealed class Animator : Component
    {
        public readonly List<string> Played = new();

        public static int StringToHash(string name) => name.Length;
        public bool HasState(int layer, int state) => true;
        public void CrossFadeInFixedTime(string state, float seconds) => Played.Add(state);
    }

    public static class Time
    {
        public static float deltaTime => 1 / 60f;
    }

    public static class Application
    {
        public static string productName => "unity";
    }

    public static class Debug
    {
        public static bool isDebugBuild;

        public static void LogWarning(object message, Object context) => throw new InvalidOperationException($"{message}");
    }

    public class InspectorAttribute : Attribute { }
    public sealed class HideInInspector : InspectorAttribute { }
    public sealed class DisallowMultipleComponent : InspectorAttribute { }
    public sealed class Tooltip : InspectorAttribute { public Tooltip(string text) { } }
    public sealed class Min : InspectorAttribute { public Min(float least) { } }
    public sealed class AddComponentMenu : InspectorAttribute { public AddComponentMenu(string path) { } }
    public sealed class DefaultExecutionOrder : InspectorAttribute { public DefaultExecutionOrder(int order) { } }
}

namespace UnityEngine.AI
{
    public enum NavMeshPathStatus { PathComplete }

    public sealed class NavMeshAgent : Component
    {
        public float speed;
        private Vector3 destination;

        public bool isOnNavMesh => enabled;
        public bool pathPending => false;
        public NavMeshPathStatus pathStatus => NavMeshPathStatus.PathComplete;
        public float remainingDistance => (destination - transform.position).magnitude;

        public bool SetDestination(Vector3 target)
        {
            destination = target;
            return true;
        }

        private void Update()
        {
            if (enabled && remainingDistance > 0)
                transform.position -= MathF.Min(speed * Time.deltaTime, remainingDistance) * (transform.position - destination).normalized;
        }
    }
}

namespace UnityEditor
{
    public static class EditorApplication
    {
        public static Action delayCall;
    }
}

namespace UnityEditor.AssetImporters
{
    public sealed class ScriptedImporterAttribute : Attribute { public ScriptedImporterAttribute(int version, string extension) { } }

    public abstract class ScriptedImporter
    {
        public abstract void OnImportAsset(AssetImportContext context);
    }

    public sealed class AssetImportContext
    {
        public string assetPath;
        public UnityEngine.Object mainObject;

        public void AddObjectToAsset(string identifier, UnityEngine.Object asset) { }
        public void SetMainObject(UnityEngine.Object asset) => mainObject = asset;
    }
}

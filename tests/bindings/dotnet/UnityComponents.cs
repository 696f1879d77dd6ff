// The Unity package's components, in the stand-in for Unity.
using System.Linq;
using Beckon;
using Beckon.Unity;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;
using UnityEngine.AI;
using static Program;

internal static class UnityComponents
{
    public static void Run()
    {
        AnAgentUsesAnObject(useNavMesh: false);
        AnAgentUsesAnObject(useNavMesh: true);
        TheSceneFollowsALoad();
        ALongTickSpansFrames();
        OnlyADevelopmentBuildIsDebugged();
    }

    private static BeckonWorld NewScene(BeckonWorld world)
    {
        GameObject.Scene.ForEach(each => Object.Destroy(each.gameObject));
        GameObject.PlayFrame();
        var context = new AssetImportContext { assetPath = PathOf("yard.beckon") };
        new BeckonImporter().OnImportAsset(context);
        world.packages = new[] { (BeckonPackage)context.mainObject };
        return new GameObject().Attach(world);
    }

    private static T Place<T>(T member, float x, float z) where T : BeckonObject
    {
        new GameObject().Attach(member).transform.position = new Vector3(x, 0, z);
        return member;
    }

    private static void Play(int frames)
    {
        for (int i = 0; i < frames; i++)
            GameObject.PlayFrame();
    }

    private static void AnAgentUsesAnObject(bool useNavMesh)
    {
        BeckonWorld world = NewScene(new BeckonWorld { useNavMesh = useNavMesh, metresPerUnit = 2 });
        BeckonObject bell = Place(new BeckonObject { definition = "bell" }, 0, 0);
        BeckonAgent ann = Place(new BeckonAgent { definition = "person" }, 10, 10);
        Animator animator = ann.gameObject.Attach(new Animator());
        ann.gameObject.Attach(new NavMeshAgent { enabled = useNavMesh });
        string story = "";
        bell.Happened += next => story += $"{next.KindName} ";
        Play(1);
        bell.transform.position = new Vector3(4, 0, 0);
        ann["motto"] = "Ding";
        ann.Order(bell, "ring");
        Play(150);
        Equal(story, "created claimed started finished released ");
        Equal(string.Join(" ", animator.Played), "Idle Walk pull_rope chime Idle");
        Equal((ann.transform.position - new Vector3(4, 0, 2)).magnitude <= 0.5, true); // in front of it
        EditorApplication.delayCall();
        Equal(ann["motto"].Text, "Ding");
        Object.Destroy(bell.gameObject);
        Play(2);
        Equal(world.World.Objects().Single(), ann.Id);
    }

    private static void ALongTickSpansFrames()
    {
        BeckonWorld world = NewScene(new BeckonWorld { millisecondsPerFrame = 1e-9f, minutesPerSecond = 10 });
        BeckonObject bell = Place(new BeckonObject { definition = "bell" }, 0, 0);
        for (int i = 0; i < 8000; i++)
            world.World.Create("person", new Vector(9, 9));
        Play(1);
        bell.transform.position = new Vector3(4, 0, 0);
        Play(1);
        Equal((world.World.IsMidTick, world.World.Tick), (true, 0UL));
        while (world.World.Tick == 0)
            Play(1);
        Equal(world.World.Info(bell.Id).Position.X, 4);
    }

    private static void OnlyADevelopmentBuildIsDebugged()
    {
        Equal(NewScene(new BeckonWorld { debug = true }).World.Listener, null);
        Debug.isDebugBuild = true;
        Equal(NewScene(new BeckonWorld()).World.Listener, null);
        BeckonWorld world = NewScene(new BeckonWorld { debug = true, useNavMesh = true });
        Equal(world.World.Listener.HasValue, true);
        BeckonObject bell = Place(new BeckonObject { definition = "bell" }, 0, 0);
        BeckonAgent ann = Place(new BeckonAgent { definition = "person" }, 9000, 0);
        ann.gameObject.Attach(new NavMeshAgent());
        Play(1);
        ann.Order(bell, "ring");
        Play(20);
        bool hasReloaded = false;
        world.World.ReloadedByEditor += () => hasReloaded = true;
        world.World.Listen(new ListenerOptions { Name = "unity-walking" });
        for (; !hasReloaded; System.Threading.Thread.Sleep(10))
            Play(1);
        Play(1);
        Vector3 pausedAt = ann.transform.position;
        Play(20);
        Equal(ann.transform.position, pausedAt);
        world.World.StopListening();
        Play(20);
        Equal(ann.transform.position.x < pausedAt.x, true);
        System.IO.File.WriteAllBytes(PathOf("unity.beckon-run"), world.World.SaveRecording());
    }

    private static void TheSceneFollowsALoad()
    {
        BeckonWorld world = NewScene(new BeckonWorld
        {
            scene = "noon",
            is2D = true,
            prefabs = new BeckonObject[] { new BeckonAgent { definition = "person" } },
        });
        Play(1);
        ObjectId ann = world.World.Find("ann");
        Equal(world.Find(ann).transform.position, new Vector3(1, -1, 0));
        byte[] save = world.World.Save();
        world.World.Destroy(ann);
        BeckonObject late = Place(new BeckonObject { definition = "bell" }, 2, 0);
        Play(1);
        Equal(GameObject.Scene.OfType<BeckonAgent>().Count(), 1);
        world.Load(save);
        Play(1);
        Equal(GameObject.Scene.OfType<BeckonAgent>().Count(), 2);
        Equal(GameObject.Scene.Contains(late), false);
    }
}

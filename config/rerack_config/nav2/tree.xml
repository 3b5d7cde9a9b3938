<!-- Plans once a second and follows the plan. It has no recovery: a spin or a blind reverse would
     sweep a dumbbell over, so after a failure the skills make room and ask again. -->
<root main_tree_to_execute="Travel">
  <BehaviorTree ID="Travel">
    <PipelineSequence>
      <RateController hz="1.0">
        <ComputePathToPose goal="{goal}" path="{path}" planner_id="GridBased"/>
      </RateController>
      <FollowPath path="{path}" controller_id="FollowPath"/>
    </PipelineSequence>
  </BehaviorTree>
</root>

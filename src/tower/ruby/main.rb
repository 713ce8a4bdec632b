# Loads the script afresh for each floor, and plays it.
module Blastgrid
  # For a Player with `main`: the abilities are its own methods, and an action waits for the next turn.
  module StraightThrough
    def self.grant(names)
      (names.map(&:to_sym) - instance_methods).each do |name|
        define_method(name) do |*arguments|
          next Abilities.public_send(name, *arguments) unless name.to_s.end_with?("!")

          Abilities.action(name, arguments).tap do |action|
            Engine.end_turn(action)
            raise FloorOver if Engine.new_floor?
          end
        end
      end
    end

    def method_missing(name, *)
      Engine.refuse_if_locked(name)
      super
    end
  end

  def self.defines?(player, name)
    player.method_defined?(name) || player.private_method_defined?(name)
  end

  def self.play_floor(script)
    load script
    Engine.report("#{script}: there is no class Player", nil) unless Object.const_defined?(:Player)
    if defines?(Player, :main) && !defines?(Player, :play_turn)
      StraightThrough.grant(Engine.prompt["abilities"])
      Player.include(StraightThrough)
    end
    player = Player.new
    return play_turns(player, script) if player.respond_to?(:play_turn, true) || !player.respond_to?(:main, true)

    player.__send__(:main)
    each_turn { nil }
  rescue FloorOver
    nil
  end

  def self.play_turns(player, script)
    each_turn do
      turn = RubyWarrior::Turn.new(Engine.prompt["abilities"])
      player.__send__(:play_turn, turn)
      turn.action
    end
  rescue NoMethodError => error
    raise if error.name != :play_turn || player.respond_to?(:play_turn, true)

    Engine.report("#{script}: Player needs a method play_turn(warrior), or main", nil)
  end

  # The block gives each turn's action.
  def self.each_turn
    begin
      Engine.end_turn(yield)
    end until Engine.new_floor?
  end

  def self.run(script)
    # Last, so that a logger.rb of the script's own can still require Ruby's.
    $LOAD_PATH.push(File.dirname(script))
    trap("TERM") { Engine.report("it had got this far", caller) }
    Engine.end_turn
    while Engine.prompt
      play_floor(script)
      # Loading the script again would warn about each of its constants.
      $VERBOSE = nil
    end
  rescue SystemExit => error
    Engine.report("the script called exit before the floor was over", error.backtrace)
  rescue Exception => error
    Engine.report(error.message.chomp.sub(/$/, " (#{error.class})"), error.is_a?(SyntaxError) ? nil : error.backtrace)
  end
end

Blastgrid.run(File.absolute_path(ARGV.shift))

# What a script gets when it requires something.
module Blastgrid
  module Libraries
    private

    def require(name)
      # The adapter stands in for the gem, whose own classes would replace ours.
      return false if name.to_s.match?(%r{\Aruby_warrior(\.rb\z|/|\z)}) && !Libraries.own?(name)

      super.tap { Debugger.watch_doors }
    rescue LoadError
      # A script may bring a Generator of its own, so ours comes only when none is found.
      raise unless %w[generator generator.rb].include?(name)

      Object.const_set(:Generator, Class.new) unless Object.const_defined?(:Generator)
      !Generator.method_defined?(:yield) && !Generator.class_eval(&GENERATOR).nil?
    end

    def self.own?(name)
      File.file?("#{Engine::FOLDER}#{name.to_s.chomp(".rb")}.rb")
    end
  end
end
Object.include(Blastgrid::Libraries)
